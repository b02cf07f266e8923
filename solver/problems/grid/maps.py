"""Mazes and random maps, made from a seed."""

from decimal import Decimal
from functools import lru_cache
from random import Random

import numpy as np

from solver.formats.grids.grid import FLOOR, WALL

CLEAR_CORNER = 3
WINDING = 0.9
"""The chance that a maze grows from its newest room, and not from a random one."""


@lru_cache(4)
def random_map(size: int, walls: Decimal, seed: int) -> tuple[str, ...]:
    """Each cell is a wall with a chance of `walls` percent, except around the start and goal."""
    # RandomState gives the same numbers in every NumPy version, so links keep working.
    blocked = np.random.RandomState(seed).random_sample((size, size)) < float(walls) / 100
    corner = min(CLEAR_CORNER, size // 4)
    blocked[:corner, :corner] = blocked[-corner:, -corner:] = False
    cells = np.where(blocked, ord(WALL), ord(FLOOR)).astype(np.uint8)
    return tuple(row.tobytes().decode() for row in cells)


@lru_cache(4)
def maze(size: int, seed: int) -> tuple[str, ...]:
    """A maze by the growing tree algorithm: rooms at even coordinates, joined without cycles."""
    chance, wall, floor = Random(seed).random, ord(WALL), ord(FLOOR)
    rows = [bytearray([wall] * size) for _ in range(size)]
    rows[0][0], growing = floor, [(0, 0)]
    while growing:
        at = -1 if chance() < WINDING else int(chance() * len(growing))
        x, y = growing[at]
        beside = ((x, y - 2), (x - 2, y), (x + 2, y), (x, y + 2))
        unvisited = [
            (a, b) for a, b in beside if 0 <= a < size and 0 <= b < size and rows[b][a] == wall
        ]
        if not unvisited:
            del growing[at]
            continue
        a, b = unvisited[int(chance() * len(unvisited))]
        rows[b][a] = rows[(y + b) // 2][(x + a) // 2] = floor
        growing.append((a, b))
    return tuple(row.decode() for row in rows)
