"""The searches for a solution to a constraint problem. Each writes what it does to a log."""

from solver.constraints.algorithms.base import ConstraintSearch
from solver.registry import discover

ALGORITHMS = discover(__name__, ConstraintSearch, "name")
