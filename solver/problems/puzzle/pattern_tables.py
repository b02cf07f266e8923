"""One pattern database: the fewest moves of a few tiles that bring them all home."""

import math
import os
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from solver.errors import InputError
from solver.formats.store import write_atomically
from solver.text.messages import msg

BATCH = 1 << 15
"""Placements handled at once: few enough to stay in the processor's cache."""

Numbers = NDArray[Any]


class Pattern(NamedTuple):
    """A group of tiles, identified by their goal cells. Other tiles are alike, and move for free.

    A placement's index is a number in base `cells`, with one digit for each tile: its cell.
    """

    width: int
    height: int
    homes: tuple[int, ...]

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def place_values(self) -> list[int]:
        return [self.cells**digit for digit in range(len(self.homes))]

    @property
    def entries(self) -> int:
        return int(self.cells ** len(self.homes))

    @property
    def placements(self) -> int:
        return math.perm(self.cells, len(self.homes))

    @property
    def path(self) -> Path:
        folder = os.environ.get("SEARCHSCOPE_CACHE") or user_cache_path("searchscope", False)
        homes = "-".join(map(str, self.homes))
        return Path(folder, "patterns-1", f"{self.width}x{self.height}-{homes}.table")


def build(pattern: Pattern, advance: Callable[[int], None]) -> bytes:
    """Search breadth-first from the goal. `advance` gets the count of each batch of new placements.

    A node is a placement and the region that the blank can reach, as a bit mask of cells.
    """
    width, cells, values = pattern.width, pattern.cells, pattern.place_values
    board = (1 << cells) - 1
    first_column = sum(1 << cell for cell in range(0, cells, width))
    not_first, not_last = board & ~first_column, board & ~(first_column << width - 1)

    def step_from(region: Numbers) -> dict[int, Numbers]:
        """For each move, as an offset in cells, the cells from which it leads into the region."""
        left, right = region << 1 & not_first, region >> 1 & not_last
        return {-width: region << width, -1: left, 1: right, width: region >> width}

    table = np.zeros(pattern.entries, np.uint8)
    seen, entered = np.zeros((2, pattern.entries), np.min_scalar_type(board))
    entered[np.dot(pattern.homes, values)] = board
    for moves in range(255):
        level = np.flatnonzero(entered != 0).astype(np.int32)
        if not len(level):
            break
        blanks = entered[level] & ~seen[level]
        entered[level] = 0
        level, blanks = level[blanks != 0], blanks[blanks != 0]
        for first in range(0, len(level), BATCH):
            index, region = level[first : first + BATCH], blanks[first : first + BATCH]
            tiles = [(1 << index // value % cells).astype(seen.dtype) for value in values]
            free = board & ~np.bitwise_or.reduce(tiles)
            region = region & free
            while True:  # Flood-fill the blank's region.
                up, left, right, down = step_from(region).values()
                wider = (region | up | left | right | down) & free
                if np.array_equal(wider, region):
                    break
                region = wider
            new = index[seen[index] == 0]
            table[new] = moves
            seen[index] |= region
            advance(len(new))
            for change, sources in step_from(region).items():
                for tile, value in zip(tiles, values, strict=True):
                    movable = np.flatnonzero(tile & sources != 0)
                    entered[index[movable] + change * value] |= tile[movable]
    return table.tobytes()


def _checksum(path: Path, table: bytes | memoryview) -> bytes:
    """The file's last four bytes. The CRC covers the name too, to detect a renamed table."""
    return zlib.crc32(table, zlib.crc32(path.name.encode())).to_bytes(4)


@lru_cache(maxsize=24)
def _read(path: Path, entries: int) -> bytes:
    data = path.read_bytes()
    if data[entries:] != _checksum(path, memoryview(data)[:entries]):
        raise OSError(f"{path} is damaged")
    return data


def load(pattern: Pattern) -> bytes | None:
    """The table from the cache, unless it is missing or damaged."""
    try:
        return _read(pattern.path, pattern.entries)
    except OSError:
        return None


def build_and_save(pattern: Pattern, advance: Callable[[int], None]) -> bytes:
    path = pattern.path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        table = build(pattern, advance)
        write_atomically(path, table + _checksum(path, table))
    except OSError as error:
        why = msg(
            "The pattern tables cannot be saved ({cause}). "
            "Set SEARCHSCOPE_CACHE to a folder that can be written."
        )
        raise InputError("heuristic", why.using(cause=error.strerror)) from None
    return table
