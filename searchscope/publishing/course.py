"""What a teacher adds to a site: lessons, problems and stored uploads."""

import ast
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from searchscope.teaching.lesson import lesson_files
from solver import InputError
from solver.formats.store import KEY_LENGTH
from solver.text.messages import msg


class Course(NamedTuple):
    lessons: Path | None
    problems: Sequence[Path]
    uploads: Path

    def lesson_files(self) -> list[Path]:
        found = lesson_files(self.lessons) if self.lessons else {}
        return [path for versions in found.values() for path in versions.values()]

    def stored_files(self) -> list[Path]:
        """The uploads and their layouts, and nothing else that the folder may hold."""
        key = "[0-9a-f]" * KEY_LENGTH
        return sorted([*self.uploads.glob(f"{key}.json"), *self.uploads.glob(f"layout-{key}.json")])

    def problem_paths(self) -> list[str]:
        """Where the site has each problem's file. Files from one folder stay together."""
        folders = list(dict.fromkeys(file.resolve().parent for file in self.problems))
        return [
            f"/course/problems/{folders.index(file.resolve().parent)}/{file.resolve().name}"
            for file in self.problems
        ]

    def files(self, packages: Collection[str]) -> dict[str, bytes]:
        """The lessons and the code, by their paths in the site, whose Python has `packages`."""
        files = {f"/course/lessons/{path.name}": path.read_bytes() for path in self.lesson_files()}
        for file, path in zip(map(Path.resolve, self.problems), self.problem_paths(), strict=True):
            for module in _with_neighbours(file, packages):
                place = module.relative_to(file.parent).as_posix()
                files[f"{path.rpartition('/')[0]}/{place}"] = module.read_bytes()
        return files


def _imports(file: Path) -> Iterator[tuple[str, bool]]:
    """Each package that a file imports, and whether it always does."""
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name.partition(".")[0], node in tree.body) for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node in tree.body


def _with_neighbours(file: Path, packages: Collection[str]) -> list[Path]:
    """The file, and the modules in its folder that it imports, directly or not."""
    available, found = {*sys.stdlib_module_names, *packages, "solver", "searchscope"}, [file]
    for module in found:
        for name, always in _imports(module):
            if name in available:
                continue
            own = [*file.parent.glob(f"{name}.py"), *file.parent.glob(f"{name}/**/*.py")]
            if always and not own:
                why = msg("{file} imports {name}, which a published site does not have.")
                raise InputError("problem", why.using(file=module.name, name=name))
            found.extend(path for path in own if path not in found)
    return found
