"""A path from the start to a goal."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from solver.problem import Problem


@dataclass(frozen=True)
class Path:
    states: list[Any]
    costs: list[int]
    """The cost so far at each state."""

    @property
    def cost(self) -> int:
        return self.costs[-1]

    @property
    def moves(self) -> int:
        return len(self.states) - 1

    def names(self, problem: Problem[Any]) -> list[str]:
        return [problem.name(state) for state in self.states]

    def actions(self, problem: Problem[Any]) -> Iterator[str]:
        return (problem.action(before, after) for before, after in pairwise(self.states))
