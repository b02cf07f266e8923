"""Pictures of a constraint search: the constraint graph, a board of queens, and the search tree."""

from searchscope.scenes.base import Picture
from searchscope.scenes.constraints.board import draw_board
from searchscope.scenes.constraints.graph import draw_graph
from searchscope.scenes.layout import LayOut, lay_out
from solver.constraints.step import Step


def draw_problem(step: Step, layout: LayOut = lay_out) -> Picture:
    """The domains after a step. `layout` is a host's `lay_out`."""
    diagram = draw_board(step) if step.search.problem.is_queens else draw_graph(step, layout)
    return diagram.picture()
