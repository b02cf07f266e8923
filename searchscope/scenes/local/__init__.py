"""Pictures of a local search: the board, the landscape, many trials, and the chart."""

from searchscope.scenes.local.board import draw_board
from searchscope.scenes.local.landscape import draw_landscape
from searchscope.scenes.shapes import Diagram
from solver.local.algorithms.base import LocalSearch
from solver.local.problems.landscape import Landscape
from solver.local.problems.queens import Queens
from solver.local.traces import Walk


def draw_state(search: LocalSearch, walk: Walk, number: int) -> Diagram:
    if isinstance(search.problem, Queens):
        return draw_board(search, search.problem, walk.taken[max(0, number - 1) : number + 1])
    assert isinstance(search.problem, Landscape)
    return draw_landscape(search.problem, walk, number)
