"""The local searches. Each is a generator of its steps."""

from solver.local.algorithms.base import LocalSearch
from solver.registry import discover

ALGORITHMS = discover(__name__, LocalSearch, "name")
