"""Boards by permutation rank, so that a whole puzzle's depths fit in one small array."""

import math
import sys
from collections.abc import ItemsView, Iterator, Mapping, Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from solver.analysis.true_costs import least_costs
from solver.problem import Problem

MAX_RANKED = 9
OUT_OF_REACH = -1


def ranks(boards: Sequence[bytes]) -> NDArray[np.int64]:
    """Each board's place, from 0, in the sorted list of all arrangements of its tiles."""
    tiles = np.frombuffer(b"".join(boards), np.uint8).reshape(len(boards), -1)
    result = np.zeros(len(boards), np.int64)
    for cell in range(cells := tiles.shape[1]):
        smaller_later = (tiles[:, cell + 1 :] < tiles[:, cell, None]).sum(axis=1)
        result = result * (cells - cell) + smaller_later
    return result


def unrank(number: int, cells: int) -> bytes:
    unused, board = list(range(cells)), []
    for cell in range(cells):
        place, number = divmod(number, math.factorial(cells - 1 - cell))
        board.append(unused.pop(place))
    return bytes(board)


class DepthTable(Mapping[bytes, int]):
    """Boards' depths, at one byte a rank and with no board stored."""

    def __init__(self, depths: Mapping[bytes, int]) -> None:
        boards = list(depths)
        self.cells = len(boards[0])
        self.depths = np.full(math.factorial(self.cells), OUT_OF_REACH, np.int8)
        self.depths[ranks(boards)] = list(depths.values())
        self.nbytes = self.depths.nbytes
        self.nbytes_unranked = sys.getsizeof(depths) + sum(map(sys.getsizeof, boards))
        """The memory that the same depths took in a dict, for comparison on the Map page."""

    def __getitem__(self, board: bytes) -> int:
        if (depth := int(self.depths[self.rank(board)])) == OUT_OF_REACH:
            raise KeyError(board)
        return depth

    def __len__(self) -> int:
        return int((self.depths != OUT_OF_REACH).sum())

    def __iter__(self) -> Iterator[bytes]:
        return (board for board, _ in self.items())

    def items(self) -> ItemsView[bytes, int]:
        # Permutations come in rank order, which is far quicker than unranking each.
        every = zip(permutations(range(self.cells)), self.depths.tolist(), strict=True)
        return {bytes(board): depth for board, depth in every if depth != OUT_OF_REACH}.items()

    def rank(self, board: bytes) -> int:
        return int(ranks([board])[0])

    def at_depth(self, depth: int, part: slice) -> list[bytes]:
        return [unrank(n, self.cells) for n in np.flatnonzero(self.depths == depth)[part].tolist()]


_tables: dict[tuple[bytes, int], DepthTable] = {}


def depth_table(root: bytes, width: int, puzzle: Problem[bytes]) -> DepthTable:
    """Every board's distance to or from one board, by one search. The latest table is kept."""
    if (table := _tables.get((root, width))) is None:
        table = DepthTable(least_costs(puzzle.starting_at(root)) or {})
        _tables.clear()
        _tables[root, width] = table
    return table
