"""The one table of a small puzzle's distances that hints and shuffles share."""

from functools import partial

from searchscope.web.tools import awaited
from solver.problems.puzzle import Puzzle
from solver.problems.puzzle.ranking import MAX_RANKED, DepthTable, depth_table


def distances_to_goal(puzzle: Puzzle) -> DepthTable | None:
    """None if the puzzle has too many boards to list, or moves of the user's own."""
    if len(puzzle.goal) > MAX_RANKED or not puzzle.as_shipped:
        return None
    key = ("depths", puzzle.goal, puzzle.width)
    return awaited(key, partial(depth_table, puzzle.goal, puzzle.width, puzzle))
