"""Queens, with the attacks that each move would leave written on its square."""

from collections.abc import Iterator, Sequence

from searchscope.scenes.chessboard import Chessboard
from searchscope.scenes.shapes import Diagram, Shape, arrow
from solver.local.algorithms.base import Event, LocalSearch, Step
from solver.local.algorithms.hill_climbing import HillClimbing, best_neighbours
from solver.local.problems.queens import Queens, attacking_pairs
from solver.text.messages import msg


def _shapes(
    board: Chessboard, search: LocalSearch, problem: Queens, steps: Sequence[Step]
) -> Iterator[Shape]:
    step, moved = steps[-1], None
    climbing = isinstance(search, HillClimbing) and not search.is_goal(step)
    best = best_neighbours(problem, step.state) if climbing else []
    for neighbour in best:
        yield board.square(*problem.square(neighbour.move), "best-move", inset=3)
    yield from board.attacks(step.state, attacking_pairs(step.state))
    if step.tried:
        column, row = problem.square(step.tried.move)
        if step.event is Event.REFUSED:
            yield board.square(column, row, "current refused-move", inset=3)
        else:
            moved, origin = column, steps[0].state[column]
            towards = 0.36 if row > origin else -0.36
            yield board.square(column, row, "current glow")
            ends = board.middle(column + 0.36, origin), board.middle(column + 0.36, row - towards)
            yield from arrow(*ends, "last-move", head=7)
    for neighbour in problem.neighbours(step.state):
        role = "count chosen" if neighbour in best else "count"
        yield board.number(*problem.square(neighbour.move), int(neighbour.value), role)
    for column, row in enumerate(step.state):
        yield board.queen(
            column, row, "safe" if search.is_goal(step) else "moved" * (column == moved)
        )


def draw_board(search: LocalSearch, problem: Queens, steps: Sequence[Step]) -> Diagram:
    """`steps` has the step to show, after the one before it if there is one."""
    board = Chessboard(problem.size)
    return board.diagram(msg("The board"), _shapes(board, search, problem, steps))
