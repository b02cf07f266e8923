"""Runs precompile.py in Pyodide. Bytecode suits only the version of Python that compiled it."""

import json
from collections.abc import Mapping
from pathlib import Path

from tools import npm

_HERE = Path(__file__).parent


def precompile(libraries: Path, task: str, folders: Mapping[str, Path]) -> None:
    """Call the function `task`, with `folders` mounted at the paths that are their keys."""
    mounts = json.dumps({at: str(folder) for at, folder in folders.items()})
    pyodide = (libraries / "node_modules" / "pyodide" / "pyodide.mjs").as_uri()
    script = _HERE / "precompile.py"
    npm.run("node", _HERE / "run_python.mjs", pyodide, script, task, mounts, folder=libraries)


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
