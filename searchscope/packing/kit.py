"""The kit: Python, its libraries and Searchscope, packed for a browser by tools/kit."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from searchscope.assets import ROOT

IN_A_WHEEL = ROOT / "kit"
KIT, LIBRARIES = ROOT / "build" / "kit", ROOT / "build" / "libraries"
"""Where a checkout builds the whole kit, and all of it but Searchscope."""
AT_START = ("pyodide", "python-glue", "python", "stdlib", "libraries", "app", "course")
"""The parts without which Python cannot start."""


class Kit(NamedTuple):
    parts: dict[str, bytes]
    licences: bytes
    packages: list[str]
    """The libraries that a browser can import."""
    on_demand: dict[str, str]
    """The part that holds each of the rarer packages."""
    lock: Any
    """Pyodide's description of itself."""


def read_kit(folder: Path) -> Kit:
    parts = {path.stem: path.read_bytes() for path in sorted(folder.glob("*.bin"))}
    contents = json.loads((folder / "contents.json").read_bytes())
    return Kit(parts, (folder / "licences.txt").read_bytes(), **contents)
