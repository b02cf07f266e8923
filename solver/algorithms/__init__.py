"""The path-search algorithms. Start with `best_first.py`, which has the search loop and A*."""

from solver.algorithms.base import Algorithm, Evaluation
from solver.algorithms.rules import GoalTest, Repeats, Rules, SuccessorOrder, Ties
from solver.registry import discover

ALGORITHMS = discover(__name__, Algorithm, "name")
