"""n queens as a board: a column is a variable, and its squares are the values."""

from collections.abc import Iterator

from searchscope.scenes.chessboard import Chessboard
from searchscope.scenes.constraints.marks import Mark, Marks
from searchscope.scenes.shapes import Diagram, Shape, cross
from solver.constraints.algorithms.min_conflicts import conflicts_by_value
from solver.constraints.log import NONE
from solver.constraints.step import Step
from solver.text.messages import msg


def _ruled_out(board: Chessboard, marks: Marks, column: int) -> Iterator[Shape]:
    for row in range(board.size):
        mark, (x, y) = marks.of(column, row), board.middle(column, row)
        if mark is Mark.ILLEGAL:
            yield board.square(column, row, "chip illegal", board.pitch * 0.36)
        elif mark is not Mark.LEFT:
            yield board.square(column, row, "ruled-out", hint=marks.hint(column, row))
            yield from cross(x, y, board.pitch * 0.17, f"strike {mark}")


def _shapes(board: Chessboard, step: Step) -> Iterator[Shape]:
    marks, rows = Marks(step), step.assignment
    if marks.focus != NONE:
        yield board.column(marks.focus, "file")
        yield board.square(marks.focus, rows[marks.focus] or 0, "current unseen-spot")
    for column, row in enumerate(rows):
        if row is None:
            yield from _ruled_out(board, marks, column)
    yield from board.attacks(rows, (relation.scope for relation in step.broken))
    if step.is_repairing and step.number:
        for row, count in enumerate(conflicts_by_value(step.network, step.variable, rows)):
            if row != step.value:
                yield board.number(step.variable, row, count)
    for column, row in enumerate(rows):
        if row is not None:
            role = "safe" if step.is_solution else "moved" if column == step.variable else ""
            yield board.queen(column, row, role)
    for column in step.emptied:
        yield board.column(column, "emptied")


def draw_board(step: Step) -> Diagram:
    board = Chessboard(len(step.network.variables))
    return board.diagram(msg("The board"), _shapes(board, step), prefix="Q")
