"""The parts that a server sends to the runner, the worker in which a visitor's own code runs.

Each is made when it is first asked for, so that none can delay or stop the server's start.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from threading import Condition
from typing import NamedTuple

from cachetools import cached

from searchscope.assets import bundle
from searchscope.packing.archive import QUICK, archive
from searchscope.packing.kit import IN_A_WHEEL, LIBRARIES, Kit, read_kit
from searchscope.packing.neighbours import missing_imports, problem_files
from searchscope.packing.sources import FOR_DRAWING, application_files
from searchscope.runtime.errors import Unavailable
from solver.family import built_in_class, problem_class
from solver.formats.store import Store, key_of
from solver.text.messages import msg

_PROBLEM_FOLDER = "/course/problems"


class Part(NamedTuple):
    data: bytes
    version: str

    @classmethod
    def of(cls, data: bytes) -> "Part":
        return cls(data, key_of(data)[:12])


def _kit_of_a_checkout() -> Kit:
    """Its install has packed the libraries. Searchscope is packed now, so that it is current."""
    kit = read_kit(LIBRARIES / "packed")
    files = {f"/app/{name}": data for name, data in application_files(FOR_DRAWING).items()}
    return kit._replace(parts=kit.parts | {"app": archive(files, QUICK)})


# With a condition, a class that asks all at once waits for one packing.
@cached({}, condition=Condition())
def shared_parts() -> tuple[Kit, dict[str, Part]]:
    try:
        kit = read_kit(IN_A_WHEEL) if IN_A_WHEEL.is_dir() else _kit_of_a_checkout()
    except OSError:
        why = msg("This server lacks the files that run Python in a browser. Install it again.")
        raise Unavailable(why) from None
    return kit, {name: Part.of(data) for name, data in kit.parts.items()}


@cached({}, condition=Condition())
def worker_script() -> Part:
    return Part.of(bundle("site/worker").encode())


@cached({}, condition=Condition())
def _pack_problem(file: Path) -> Part:
    try:
        for module, name, always in missing_imports(file, shared_parts()[0].packages):
            if always:
                why = msg("Your browser cannot load this problem, because {file} imports {name}.")
                raise Unavailable(why.using(file=module.name, name=name))
        return Part.of(archive(problem_files(file, _PROBLEM_FOLDER)))
    except (OSError, SyntaxError, ValueError):
        why = msg("The server cannot read {file}, or a module that it imports.", file=file.name)
        raise Unavailable(why) from None


def course_part(kind: str, offered: Sequence[Path]) -> tuple[Part, list[str]]:
    """A problem's own files, and the paths to load. Only a file that was `offered` is ever sent."""
    if (problem := problem_class(kind)) is built_in_class(kind):
        return Part.of(archive({})), []
    source = getattr(sys.modules.get(problem.__module__), "__file__", None)
    if not source or (file := Path(source).resolve()) not in {each.resolve() for each in offered}:
        why = msg("Your browser cannot load this problem, because it was not added with --problem.")
        raise Unavailable(why)
    return _pack_problem(file), [f"{_PROBLEM_FOLDER}/{file.name}"]


def stored_part(store: Store, name: str) -> bytes:
    """An upload or a layout. The part is empty if the store has no such file."""
    try:
        return archive({f"/course/uploads/{name}": store.file(name).read_bytes()}, QUICK)
    except OSError:
        return archive({})
