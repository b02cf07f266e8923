"""State-space search that records every step and says what its answer proves."""

from solver import path_search  # Importing a family registers it.
from solver.audit import Audit, audit_heuristic
from solver.errors import InputError
from solver.games import family as game_search
from solver.games.simple import SimpleGame
from solver.languages import speaking
from solver.own_search import check_code, test_code
from solver.problem import Problem
from solver.problems.graph import GraphProblem
from solver.problems.grid import GridProblem
from solver.problems.puzzle import Puzzle
from solver.problems.river import River
from solver.run import Run, solve
from solver.simple import SimpleProblem
from solver.space_map import SpaceMap, map_space

# isort: split
# The menus list the families in the order in which they are imported.
from solver.constraints import family as constraint_search
from solver.local import family as local_search

__all__ = [
    "Audit",
    "GraphProblem",
    "GridProblem",
    "InputError",
    "Problem",
    "Puzzle",
    "River",
    "Run",
    "SimpleGame",
    "SimpleProblem",
    "SpaceMap",
    "audit_heuristic",
    "check_code",
    "map_space",
    "solve",
    "speaking",
    "test_code",
]
