"""Finds the modules that a teacher's problem needs, and checks that a site can load it."""

import ast
import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from solver import InputError
from solver.text.messages import Message, language, msg

_ALWAYS_THERE = {*sys.stdlib_module_names, "solver", "searchscope"}
_LOAD = """
import pathlib, sys
from solver import InputError, speaking
from solver.user_code.loading import load_problems

with speaking(sys.argv[1]):
    try:
        for file in sys.argv[2:]:
            load_problems(pathlib.Path(file))
    except InputError as error:
        sys.exit(str(error))
"""


def _imports(file: Path) -> Iterator[tuple[str, bool]]:
    """Each package that a file imports, and whether it always does."""
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name.partition(".")[0], node in tree.body) for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node in tree.body


def _modules_beside(file: Path, name: str) -> list[Path]:
    return [*file.parent.glob(f"{name}.py"), *file.parent.glob(f"{name}/**/*.py")]


def with_neighbours(file: Path) -> list[Path]:
    """The file, and the modules in its folder that it imports, directly or not."""
    found = [file]
    for module in found:
        for name in {name for name, _ in _imports(module)} - _ALWAYS_THERE:
            found.extend(path for path in _modules_beside(file, name) if path not in found)
    return sorted(found)


def check_imports(file: Path, packages: Collection[str]) -> Iterator[Message]:
    """Refuses a library that a site lacks. Only warns of one that may never be imported."""
    for module in with_neighbours(file):
        for name, always in _imports(module):
            if not (name in _ALWAYS_THERE or name in packages or _modules_beside(file, name)):
                why = msg("{file} imports {name}, which a published site does not have.")
                if always:
                    raise InputError("problem", why.using(file=module.name, name=name))
                yield why.using(file=module.name, name=name)


def check_loading(files: Mapping[str, bytes], problems: Sequence[str]) -> None:
    """Load the problems beside only the site's `files`. One that failed would stop the site."""
    with tempfile.TemporaryDirectory() as folder:
        for path, data in files.items():
            (copy := Path(folder + path)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)
        command = [sys.executable, "-c", _LOAD, language(), *(folder + path for path in problems)]
        settings = os.environ | {"PYTHONUTF8": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
        tried = subprocess.run(command, cwd=folder, env=settings, capture_output=True)
    if tried.returncode:
        why = msg(
            "A site gets only your Python files, and then your problem does not load. "
            "Put its data in a module. {cause}"
        )
        cause = tried.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError("problem", why.using(cause=cause.replace(folder, "")))
