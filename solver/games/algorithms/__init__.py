"""The game searches. They hold no state, and `solver.games.recording` runs them."""

from solver.games.algorithms.base import GameSearch
from solver.registry import discover

ALGORITHMS = discover(__name__, GameSearch, "name")
