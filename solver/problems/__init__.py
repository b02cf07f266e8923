"""The built-in problems, one a file."""

from typing import Any

from solver.problem import Problem
from solver.registry import discover

PROBLEMS: dict[str, type[Problem[Any]]] = discover(__name__, Problem, "kind")
