"""The kit: Python, its libraries and Searchscope, packed for a browser by tools/kit."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from searchscope.assets import ROOT
from solver import InputError
from solver.text.messages import msg


class Kit(NamedTuple):
    parts: dict[str, bytes]
    licences: bytes
    packages: list[str]
    """The libraries that a site can import."""
    on_demand: dict[str, str]
    """The part that holds each of the rarer packages."""
    lock: Any
    """Pyodide's description of itself."""


def _folder() -> Path:
    """A wheel comes with its kit. A checkout builds one, or brings it up to date."""
    if (ROOT / "kit").is_dir():
        return ROOT / "kit"
    if subprocess.run([sys.executable, "-m", "tools.kit"], cwd=ROOT).returncode:
        raise InputError("folder", msg("Nothing was published."))
    return ROOT / "build" / "kit"


def load_kit() -> Kit:
    folder = _folder()
    parts = {path.stem: path.read_bytes() for path in sorted(folder.glob("*.bin"))}
    contents = json.loads((folder / "contents.json").read_bytes())
    return Kit(parts, (folder / "licences.txt").read_bytes(), **contents)
