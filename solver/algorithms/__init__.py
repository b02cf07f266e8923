"""The algorithms. Read `loop` first: the others only choose its frontier and its rules."""

from solver.algorithms.base import Algorithm
from solver.registry import discover

ALGORITHMS = discover(__name__, Algorithm, "name")

__all__ = ["ALGORITHMS", "Algorithm"]
