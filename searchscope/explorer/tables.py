"""A table beside the picture, as `panels/table.html` shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.text.messages import Message, msg

MAX_ROWS = 40
Cell = Message | str


class Row(NamedTuple):
    cells: Sequence[Cell]
    lit: bool = False
    focus: int | None = None
    """The cell that matters most, which a wide table scrolls to."""


class Table(NamedTuple):
    title: Message
    headings: Sequence[Cell]
    rows: Sequence[Row]
    headline: Row | None
    """The row to show if there is room for only one."""
    left_out: Message | None = None
    has_words: bool = False
    """Whether its cells hold words, which align left and may wrap, and not numbers."""


def first_rows(
    title: Message,
    headings: Sequence[Cell],
    rows: Sequence[Row],
    total: int = 0,
    most: int = MAX_ROWS,
) -> Table:
    """As many rows as a table shows. `total` is their number, if `rows` has only the first."""
    more = max(total, len(rows)) - most
    left_out = msg("… and {more:,} more", more=more) if more > 0 else None
    return Table(title, headings, rows[:most], next((r for r in rows if r.lit), None), left_out)
