"""A Sudoku's unmet constraints, or needs, packed in one integer so that all are checked at once.

This is the exact cover formulation, with 324 needs: each cell needs a digit, and each row, column
and box needs each digit. Nine placements could meet a need. Each need has a bit field of ten bits:
one for each placement that is still possible, and above them a flag that is set until it is met.
"""

from functools import reduce
from operator import and_, getitem, or_
from typing import NamedTuple

from solver.formats.puzzles.sudoku import UNITS

Placement = tuple[int, int]
"""A cell, from 0 in reading order, and a digit."""

DIGITS = range(1, 10)


class Need(NamedTuple):
    placements: tuple[Placement, ...]
    unit: int | None
    """The index of the row, column or box that needs a digit. None for a cell's need."""
    shift: int
    """The offset of its bit field. Earlier needs get higher bits, found first by `bit_length`."""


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
"""`LEFT_BY[cell][digit]` masks out the bits that the placement clears. Digit 0 clears none."""


def needs_of(cells: bytes) -> int:
    return reduce(and_, map(getitem, LEFT_BY, cells))


def ways_to_meet(need: Need, needs: int) -> list[Placement]:
    field = needs >> need.shift & 511
    return [placement for way, placement in enumerate(need.placements) if field >> way & 1]


def tightest(needs: int) -> Need:
    """The first of the unmet needs with the fewest ways left. There must be an unmet need."""
    flags = needs & _FLAGS
    ones = flags >> 9
    # x & (x - 1) clears one placement in every field at once. Repeat until some field has none
    # left, which shows because the subtraction borrows from that field's flag.
    while (kept := (less := needs - ones) & flags) == flags:
        needs &= less
    return NEEDS[-((flags ^ kept).bit_length() // 10)]  # The highest flag that was borrowed from.
