"""Finds the modules that a teacher's problem needs."""

import ast
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

_ALWAYS_THERE = {*sys.stdlib_module_names, "solver", "searchscope"}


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


def problem_files(file: Path, folder: str) -> dict[str, bytes]:
    """The file and its neighbours, by their paths when they are put in a browser's `folder`."""
    return {
        f"{folder}/{module.relative_to(file.parent).as_posix()}": module.read_bytes()
        for module in with_neighbours(file)
    }


def missing_imports(file: Path, packages: Collection[str]) -> Iterator[tuple[Path, str, bool]]:
    """Each module that imports what a browser lacks, what that is, and whether it always does."""
    for module in with_neighbours(file):
        for name, always in _imports(module):
            if not (name in _ALWAYS_THERE or name in packages or _modules_beside(file, name)):
                yield module, name, always
