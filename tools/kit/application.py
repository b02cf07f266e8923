"""Compiles and packs Searchscope itself, laid out as in a wheel."""

import tempfile
from pathlib import Path

from searchscope.packing.archive import archive
from searchscope.packing.sources import PACKAGED, application_files
from tools.kit.pyodide import files_in, precompile

_IMAGES = (".png", ".webp")


def pack_application(libraries: Path, kit: Path) -> None:
    """The manual's pictures, and the sources that it links to, are fetched only for Help."""
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(scratch)
        for name, data in application_files(PACKAGED).items():
            (app / name).parent.mkdir(parents=True, exist_ok=True)
            (app / name).write_bytes(data)
        precompile(libraries, "application", {"/app": app, "/libraries": libraries / "lib"})
        parts: dict[str, dict[str, bytes]] = {"app": {}, "manual": {}}
        for name, data in files_in(app).items():
            if name.endswith(".py") and not name.startswith("searchscope/examples/"):
                # Beside its bytecode, a source would be compiled again. Help also looks here.
                parts["manual"][f"/app/searchscope/{name}"] = data
            else:
                parts["manual" if name.endswith(_IMAGES) else "app"][f"/app/{name}"] = data
    for part, files in parts.items():
        (kit / f"{part}.bin").write_bytes(archive(files))
