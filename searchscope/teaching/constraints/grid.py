"""The boxes in which a student fills in a table of domains."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solver import InputError
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.teaching.answers import LABEL, Reader, UnreadableCell, place_of
from solver.constraints.teaching.check import Check
from solver.constraints.teaching.instructions import instructions
from solver.constraints.teaching.table import MAX_ROWS, asks_for_start, assigns
from solver.constraints.writing import Writer
from solver.text.messages import Message

MOST_CHARACTERS = 14


class Box(NamedTuple):
    id: str
    title: Message
    text: str
    size: int
    """Its width, in characters."""
    fault: str
    """`wrong`, `unreadable` or nothing."""


class BoxRow(NamedTuple):
    number: int
    is_right: bool
    boxes: list[Box]
    """Its assignment, unless it is row 0, and then its domains."""


class Grid:
    most_rows = MAX_ROWS

    def __init__(
        self,
        search: ConstraintSearch,
        text: str,
        rows: int,
        checked: Check | None,
        mistake: InputError | None,
    ) -> None:
        """It has room for `rows` assignments however many there are, so as to give nothing away."""
        self.assigns, self.rules = assigns(search), instructions(search)
        reader, writer = Reader(search.network, self.assigns), Writer(search.network)
        self.names, self._blank = reader.names, reader.blank
        self.given = [writer.domain(*each) for each in enumerate(search.network.full_domains())]
        self.example = f"{self.names[0]}={writer.value(0, 0)}"
        self._typed, self.left_out = [reader.blank], text
        """`left_out` is the answer's text, if it does not fit the boxes."""
        with suppress(InputError):
            typed = reader.lay_out(text)
            if len(typed) <= (MAX_ROWS + 1 if self.assigns else 1):
                self._typed, self.left_out = typed, ""
        has_start = asks_for_start(search) or not self._typed[0].is_blank
        last = max(rows, len(self._typed) - 1) if self.assigns else 0
        self._numbers = range(0 if has_start else 1, last + 1)
        self._right = checked.right_rows if checked else ()
        self.next_row = self._right[-1] + 1 if checked and checked.is_unfinished else None
        """Where a student who checks each row in turn goes on typing."""
        self._faults: dict[tuple[int, int] | None, str] = {}
        if checked and checked.first:
            self._faults[checked.first.row, checked.first.column] = "wrong"
        if isinstance(mistake, UnreadableCell):
            self._faults[mistake.place] = "unreadable"

    def _box(self, number: int, column: int, text: str) -> Box:
        name, widest = (
            ("", self.example) if column == LABEL else (self.names[column], self.given[column])
        )
        return Box(
            f"box-{number}-{column - LABEL}",
            place_of(number if self.assigns else None, name),
            text,
            min(len(widest), MOST_CHARACTERS),
            self._faults.get((number, column), ""),
        )

    @property
    def rows(self) -> Iterator[BoxRow]:
        for number in self._numbers:
            label, cells = self._typed[number] if number < len(self._typed) else self._blank
            boxes = [self._box(number, *each) for each in enumerate([label, *cells], LABEL)]
            yield BoxRow(number, number in self._right, boxes if number else boxes[1:])
