"""What a Sudoku grid still needs, packed in one integer so that all of it is checked at once.

There are 324 needs: each cell needs a digit, and each row, column and box needs each digit.
Nine placements could meet a need. It has a field of ten bits: one for each placement that is
still possible, and above them a flag that stays set until the need is met.
"""

from functools import reduce
from operator import and_, getitem, or_
from typing import NamedTuple

Placement = tuple[int, int]
"""A cell, from 0 in reading order, and a digit."""

DIGITS = range(1, 10)
ROWS = [tuple(range(9 * row, 9 * row + 9)) for row in range(9)]
COLUMNS = [tuple(range(column, 81, 9)) for column in range(9)]
BOXES = [tuple(c for c in range(81) if c // 27 * 3 + c % 9 // 3 == box) for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES


class Need(NamedTuple):
    placements: tuple[Placement, ...]
    unit: int | None
    """The index of the unit that needs a digit, or None if it is a cell that does."""
    shift: int
    """Where its field begins. Earlier needs have higher bits, which are the quickest to find."""


_WAYS: list[tuple[tuple[Placement, ...], int | None]] = [
    *((tuple((cell, digit) for digit in DIGITS), None) for cell in range(81)),
    *((tuple((c, d) for c in cells), unit) for unit, cells in enumerate(UNITS) for d in DIGITS),
]
NEEDS = [Need(*ways, shift=10 * (323 - index)) for index, ways in enumerate(_WAYS)]
"""The cells in reading order, then the digits of each row, column and box."""
_FLAGS = sum(512 << need.shift for need in NEEDS)


def _masks() -> list[list[int]]:
    bits: dict[Placement, int] = {}
    for need in NEEDS:
        for way, placement in enumerate(need.placements):
            bits[placement] = bits.get(placement, 0) | 1 << need.shift + way
    masks = [[(1 << 10 * len(NEEDS)) - 1] * 10 for _ in range(81)]
    for need in NEEDS:
        settled = reduce(or_, map(bits.__getitem__, need.placements), 512 << need.shift)
        for cell, digit in need.placements:
            masks[cell][digit] &= ~settled
    return masks


LEFT_BY = _masks()
"""By cell and digit, the bits that survive that placement. Digit 0 changes nothing."""


def needs_of(cells: bytes) -> int:
    needs: int = reduce(and_, map(getitem, LEFT_BY, cells))
    return needs


def ways_to_meet(need: Need, needs: int) -> list[Placement]:
    field = needs >> need.shift & 511
    return [placement for way, placement in enumerate(need.placements) if field >> way & 1]


def tightest(needs: int) -> Need:
    """The first of the unmet needs with the fewest ways left. There must be an unmet need."""
    flags = needs & _FLAGS
    ones = flags >> 9
    # x & (x - 1) drops one way from every field. A field with none left borrows from its flag.
    while (kept := (less := needs - ones) & flags) == flags:
        needs &= less
    return NEEDS[-((flags ^ kept).bit_length() // 10)]
