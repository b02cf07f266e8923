"""Linear conflict: tiles in their home row or column, but in the wrong order.

One of two such tiles must leave the line and come back, two moves that Manhattan distance misses.
"""

from bisect import bisect_left


def _must_leave(homes: list[int]) -> list[int]:
    """The indexes outside a longest increasing subsequence: the fewest tiles that must leave."""
    tails: list[int] = []
    runs: list[list[int]] = [[]]
    for place, home in enumerate(homes):
        length = bisect_left(tails, home)
        tails[length : length + 1] = [home]
        runs[length + 1 : length + 2] = [[*runs[length], place]]
    return [place for place in range(len(homes)) if place not in runs[-1]]


class _Line(dict[bytes, list[int]]):
    """A lazy cache for one row or column: maps its tiles to those that must leave it."""

    def __init__(self, cells: slice, goal: bytes) -> None:
        self.cells, self.home = cells, goal[cells]

    def __missing__(self, tiles: bytes) -> list[int]:
        at_home = [tile for tile in tiles if tile and tile in self.home]
        self[tiles] = [at_home[i] for i in _must_leave([self.home.index(t) for t in at_home])]
        return self[tiles]


class LinearConflict:
    def __init__(self, goal: bytes, width: int) -> None:
        self._board = goal, width
        rows = [slice(first, first + width) for first in range(0, len(goal), width)]
        columns = [slice(first, None, width) for first in range(width)]
        self._lines = [_Line(cells, goal) for cells in rows + columns]

    def __reduce__(self) -> tuple[type, tuple[bytes, int]]:
        return LinearConflict, self._board  # Do not pickle the caches.

    def detours(self, board: bytes) -> list[int]:
        """The tiles that must step aside, once for each line that they must leave."""
        return [tile for line in self._lines for tile in line[board[line.cells]]]
