"""A path from the start to a goal, read out of a trace."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from solver.problem import Problem
from solver.recording.recorder import Solution
from solver.recording.trace import Trace


@dataclass(frozen=True)
class Path:
    states: list[Any]
    costs: list[int]
    """The cost so far at each state."""

    @classmethod
    def of(cls, trace: Trace, solution: Solution) -> "Path":
        nodes = trace.path(solution.node)
        costs = trace.g[nodes].tolist()
        if solution.from_goal is not None:
            onward = trace.path(solution.from_goal)[-2::-1]
            total = costs[-1] + int(trace.g[solution.from_goal])
            nodes += onward
            costs += [total - int(trace.g[node]) for node in onward]
        return cls([trace.states[node] for node in nodes], costs)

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
