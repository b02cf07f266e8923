"""Searchscope's own files in a checkout, laid out as in a wheel."""

import io
from collections.abc import Collection
from pathlib import Path

from searchscope.assets import EDITOR, ROOT, STATIC

FOR_DRAWING = ("templates", "static")
PACKAGED = (*FOR_DRAWING, "README.md", "docs", "examples")
"""What a wheel has inside the package. Help shows the manual, which links to the examples."""


def sources(packaged: Collection[str]) -> dict[str, Path]:
    """The two packages' files and the `packaged` ones, by their paths in a wheel."""
    found = {}
    for name in ("solver", "searchscope", *packaged):
        for path in sorted([ROOT / name, *(ROOT / name).rglob("*")]):
            relative = path.relative_to(ROOT)
            is_generated = any(part.startswith((".", "__pycache__")) for part in relative.parts)
            if path.is_file() and not is_generated and path != STATIC / EDITOR:
                found[("searchscope/" if name in packaged else "") + relative.as_posix()] = path
    return found


def _compiled_catalogue(source: Path) -> bytes:
    from babel.messages import mofile, pofile  # A site imports this module, and has no Babel.

    with source.open("rb") as text:
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(text))
    return compiled.getvalue()


def application_files(packaged: Collection[str]) -> dict[str, bytes]:
    """The contents of `sources`, with each catalogue compiled."""
    files = {}
    for name, source in sources(packaged).items():
        if source.suffix == ".po":
            files[f"{name.removesuffix('.po')}.mo"] = _compiled_catalogue(source)
        else:
            files[name] = source.read_bytes()
    return files
