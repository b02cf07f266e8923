"""Additive pattern databases, with reflection.

The tiles are split into groups, and a table gives the moves that each group's own tiles need. No
move counts in two tables, so their sum never overestimates. The same goes for the board's
reflection, so h is the larger of the two sums. A table holds the least over all places of the
blank, so h can drop by more than 1 in a move: it is admissible, but not consistent.
"""

from collections.abc import Sequence
from itertools import product
from operator import getitem
from typing import Any, NamedTuple, cast

import numpy as np

from solver import progress
from solver.problems.puzzle.pattern_tables import Pattern, build_and_save, load

INDEX_BITS = 24
INDEX_MASK = (1 << INDEX_BITS) - 1
"""A table's largest index. That allows groups of 6 tiles on 16 cells, and of 5 on 25."""


class Group(NamedTuple):
    pattern: Pattern
    tiles: bytes
    shift: int
    """The bit offset of the group's index in a board's code."""


class Split:
    """A partition of the tiles into groups, on a board rotated or mirrored by the map `seen_at`.

    A board's code is the indexes of all its groups, packed in one integer.
    """

    def __init__(self, goal: bytes, width: int, seen_at: Sequence[int]) -> None:
        cells, height = len(goal), len(goal) // width
        owner = dict(zip(seen_at, goal, strict=True))
        homes = [cell for cell in _grouping_order(width, height) if owner[cell]]
        size = max(k for k in range(1, cells // 2 + 1) if cells**k - 1 <= INDEX_MASK)
        self.groups: list[Group] = []
        self.terms = [[0] * cells for _ in range(cells)]
        """What a tile adds to the code, by cell and then tile."""
        for number, first in enumerate(range(0, len(homes), size)):
            pattern = Pattern(width, height, tuple(sorted(homes[first : first + size])))
            tiles = bytes(owner[home] for home in pattern.homes)
            group = Group(pattern, tiles, number * INDEX_BITS)
            self.groups.append(group)
            for tile, value in zip(group.tiles, pattern.place_values, strict=True):
                for cell in range(cells):
                    self.terms[cell][tile] = seen_at[cell] * value << group.shift

    def code(self, board: bytes) -> int:
        return cast(int, sum(map(getitem, self.terms, board)))


def _snake(lines: list[list[int]]) -> list[int]:
    """Join the lines, reversing the first and then every second one."""
    return [cell for n, line in enumerate(lines) for cell in (line if n % 2 else reversed(line))]


def _grouping_order(width: int, height: int) -> list[int]:
    """The cells along a winding line, so that each run of them is compact.

    A square's top row comes last, which splits the 15-puzzle into two blocks of 6 and a row of 3.
    """
    grid = np.arange(width * height).reshape(height, width)
    if width == height:
        return _snake(grid[1:].T.tolist()) + list(reversed(range(width)))
    return _snake((grid.T if width > height else grid).tolist())


def _symmetries(width: int, height: int) -> list[list[int]]:
    grid = np.arange(width * height).reshape(height, width)
    grids = (grid, grid.T) if width == height else (grid,)
    flips = product(grids, (1, -1), (1, -1))
    return [each[::down, ::across].ravel().tolist() for each, down, across in flips]


class Patterns:
    def __init__(self, goal: bytes, width: int) -> None:
        # Use the symmetries that put the blank's goal cell last, so most goals share the same
        # tables.
        height, blank = len(goal) // width, goal.index(0)
        order = _grouping_order(width, height)
        turns = sorted(_symmetries(width, height), key=lambda turn: -order.index(turn[blank]))
        self.splits = Split(goal, width, turns[0]), Split(goal, width, turns[1])
        self._tables: list[list[tuple[bytes, int]]] = []

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_tables": []}  # A worker reads its own from the cache.

    def _cached(self) -> dict[Pattern, bytes | None]:
        return {g.pattern: load(g.pattern) for split in self.splits for g in split.groups}

    def is_ready(self) -> bool:
        """Whether all the tables are loaded or cached on disk, so that none has to be built."""
        return bool(self._tables or (all(self._cached().values()) and self.tables()))

    def tables(self) -> list[list[tuple[bytes, int]]]:
        """For each split, its groups' tables and shifts. Builds those that the cache lacks."""
        if not self._tables:
            cached = self._cached()
            done, total = 0, sum(each.placements for each, table in cached.items() if not table)

            def advance(placements: int) -> None:
                nonlocal done
                done += placements
                progress.report(99 * done // total)

            found = {each: table or build_and_save(each, advance) for each, table in cached.items()}
            if total:
                progress.report(100)
            self._tables = [[(found[g.pattern], g.shift) for g in s.groups] for s in self.splits]
        return self._tables

    def estimate(self, board: bytes) -> int:
        best = 0
        for split, tables in zip(self.splits, self.tables(), strict=True):
            code, h = split.code(board), 0
            for table, shift in tables:
                h += table[code >> shift & INDEX_MASK]
            best = max(best, h)
        return best

    def parts(self, board: bytes) -> list[dict[bytes, int]]:
        """For each split, the moves that each group of tiles needs."""
        return [
            {
                group.tiles: table[split.code(board) >> shift & INDEX_MASK]
                for group, (table, shift) in zip(split.groups, tables, strict=True)
            }
            for split, tables in zip(self.splits, self.tables(), strict=True)
        ]
