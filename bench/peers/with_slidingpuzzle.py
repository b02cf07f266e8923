"""slidingpuzzle's goal is always the tiles in order, then the blank."""

from math import isqrt

import slidingpuzzle

from bench.timing import Timed, fastest


def _search(tiles: list[int], algorithm: str, **options: object) -> Timed:
    side = isqrt(len(tiles))
    board = slidingpuzzle.from_iter(side, side, tiles)
    return fastest(lambda: len(slidingpuzzle.search(board, algorithm, **options).solution))


def manhattan(tiles: list[int]) -> Timed:
    return _search(tiles, "a*", heuristic=slidingpuzzle.manhattan_distance)


def linear_conflict(tiles: list[int]) -> Timed:
    return _search(tiles, "a*", heuristic=slidingpuzzle.linear_conflict_distance)


def bfs(tiles: list[int]) -> Timed:
    return _search(tiles, "bfs")
