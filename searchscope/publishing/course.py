"""What a teacher adds to a site: lessons, problems and stored uploads."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from searchscope.packing.neighbours import problem_files
from searchscope.publishing.problem_files import check_imports, check_loading
from searchscope.teaching.lesson import lesson_files
from solver.formats.store import KEY_LENGTH
from solver.text.messages import Message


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

    def files(self) -> dict[str, bytes]:
        """The lessons and the code, by their paths in the site."""
        files = {f"/course/lessons/{path.name}": path.read_bytes() for path in self.lesson_files()}
        for file, path in zip(map(Path.resolve, self.problems), self.problem_paths(), strict=True):
            files |= problem_files(file, path.rpartition("/")[0])
        return files

    def check_problems(self, packages: Collection[str]) -> list[Message]:
        """Raises InputError if one could not load in a site, and warns if one may fail later."""
        warnings = [
            why for file in self.problems for why in check_imports(file.resolve(), packages)
        ]
        if self.problems:
            check_loading(self.files(), self.problem_paths())
        return warnings
