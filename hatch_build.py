"""Build hooks: choose the dependencies, and add the browser's libraries, the manual and the kit."""

import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags

sys.path.insert(0, str(Path(__file__).parent))  # Hatch loads this file by its path.
from tools import kit, npm

VENDORED = {
    "htmx.min.js": "htmx.org/dist/htmx.min.js",
    "hx-sse.min.js": "htmx.org/dist/ext/hx-sse.min.js",
    "inter.woff2": "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
    "inter-licence.txt": "@fontsource-variable/inter/LICENSE",
}


def _bundle_editor(entry: Path, modules: Path, bundle: Path) -> None:
    """esbuild's WebAssembly build needs no install script, and no package for each platform."""
    shutil.copy(entry, modules.parent)
    options = "--bundle", "--minify", "--global-name=CodeMirror", "--log-level=error"
    # Optimising esbuild's own code would take Node longer than the bundling does.
    esbuild = "--liftoff-only", modules / "esbuild-wasm" / "bin" / "esbuild"
    npm.run("node", *esbuild, entry.name, *options, "--outfile=bundle.js", folder=modules.parent)
    shutil.copyfile(modules.parent / "bundle.js", bundle)


def _install_libraries(root: Path) -> None:
    vendor = root / "static" / "vendor"
    vendor.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        modules = npm.install(Path(folder))
        for name, source in VENDORED.items():
            shutil.copyfile(modules / source, vendor / name)
        _bundle_editor(root / "tools" / "codemirror.mjs", modules, vendor / "codemirror.js")


class DependencyHook(MetadataHookInterface):
    """pygraphviz has no wheel for Alpine, and no environment marker can tell Alpine's libc."""

    def update(self, metadata: dict[str, Any]) -> None:
        on_musl = any(tag.startswith("musllinux") for tag in platform_tags())
        graphviz = [] if on_musl else [self.config["graphviz"]]
        metadata["dependencies"] = [*self.config["dependencies"], *graphviz]


class VendorHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return ["babel", "pip", *([] if shutil.which("npm") else [npm.NODE_WHEEL])]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if version == "editable":  # It reads the rest in place, and builds a kit when it publishes.
            with ThreadPoolExecutor() as pool:  # Both at once, since `make run` is waiting.
                fetching = pool.submit(kit.fetch_libraries)
                _install_libraries(root)
                fetching.result()
        else:
            _install_libraries(root)
            for name in kit.PACKAGED:
                build_data["force_include"][str(root / name)] = f"searchscope/{name}"
            build_data["force_include"][str(kit.build())] = "searchscope/kit"
