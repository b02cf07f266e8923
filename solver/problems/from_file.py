"""Builds a sliding puzzle or a Sudoku from options that may name a file."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from solver.errors import InputError
from solver.formats.files import ENCODING, FILE, NUMBER, SHEET, refuse_without_a_file
from solver.formats.puzzles.collection import PuzzleReading
from solver.formats.reading import Source
from solver.problem import Problem
from solver.text.messages import msg

Built = TypeVar("Built", bound=Problem[Any])
Reader = Callable[[Source, int | None], PuzzleReading]

FILE_OPTIONS = (FILE, ENCODING, SHEET, NUMBER)


def _pasted(text: str, read: Reader) -> PuzzleReading | None:
    """A file's text in place of a typed start, if it holds just one puzzle."""
    try:
        reading = read(Source(text), None)
    except InputError:
        return None
    return reading if reading.count == 1 else None


def build_puzzle(cls: type[Built], values: Mapping[str, Any], read: Reader) -> Built:
    # A user's subclass may have options of its own by these names.
    ours = [option for option in FILE_OPTIONS if option in cls.options]
    own = {name: value for name, value in values.items() if all(name != o.name for o in ours)}
    if FILE in ours and FILE.name in values:
        if "start" in values:
            why = msg("Give {first} or {second}, not both.", first="start", second=FILE.named)
            raise InputError("start", why)
        reading: PuzzleReading | None = read(Source.named_by(values), values.get(NUMBER.name))
    else:
        refuse_without_a_file(values, *ours)
        try:
            return cls(**own)
        except InputError as error:
            if error.option != "start" or not (reading := _pasted(own.get("start", ""), read)):
                raise
            del own["start"]
    assert reading
    try:
        problem = cls(**{**reading.options, **own})
    except InputError as error:
        is_the_file = FILE.name in values and error.option in reading.options.keys() - own.keys()
        raise InputError(FILE.name if is_the_file else error.option, error.message) from None
    problem.warnings = [*reading.notes, *problem.warnings]
    problem.understood = reading.summary
    return problem
