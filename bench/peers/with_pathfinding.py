from typing import Any

from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.dijkstra import DijkstraFinder

from bench.timing import Timed, fastest


def _search(rows: list[str], finder: Any) -> Timed:
    grid = Grid(matrix=[[int(cell == ".") for cell in row] for row in rows])
    start, goal = grid.node(0, 0), grid.node(len(rows) - 1, len(rows) - 1)

    def clean() -> None:
        grid.cleanup()
        grid.dirty = False  # Or it would clean again, on the clock.

    return fastest(lambda: len(finder.find_path(start, goal, grid)[0]) - 1, clean)


def astar(rows: list[str]) -> Timed:
    return _search(rows, AStarFinder())


def ucs(rows: list[str]) -> Timed:
    return _search(rows, DijkstraFinder())
