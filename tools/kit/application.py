"""Compiles and packs Searchscope itself, laid out as in a wheel."""

import shutil
import tempfile
from pathlib import Path

from searchscope.publishing.archive import archive
from tools.kit.pyodide import files_in, precompile
from tools.npm import ROOT

PACKAGED = ("templates", "static", "README.md", "docs", "examples")
"""What a wheel has inside the package. Help shows the manual, which links to the examples."""
_IMAGES = (".png", ".webp")


def sources() -> dict[str, Path]:
    """The files, by their paths in a wheel."""
    found = {}
    for name in ("solver", "searchscope", *PACKAGED):
        for path in (ROOT / name, *(ROOT / name).rglob("*")):
            relative = path.relative_to(ROOT)
            is_generated = any(part.startswith((".", "__pycache__")) for part in relative.parts)
            if path.is_file() and not is_generated:
                found[("searchscope/" if name in PACKAGED else "") + relative.as_posix()] = path
    return found


def _compile_catalogue(source: Path) -> None:
    from babel.messages import mofile, pofile  # An editable install's build does without it.

    with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
        mofile.write_mo(compiled, pofile.read_po(text))
    source.unlink()


def pack_application(libraries: Path, kit: Path) -> None:
    """The manual's pictures, and the sources that it links to, are fetched only for Help."""
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(scratch)
        for name, source in sources().items():
            (app / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, app / name)
        for catalogue in list(app.rglob("*.po")):
            _compile_catalogue(catalogue)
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
