"""Checks a heuristic against the true remaining cost."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.problem import Backward, Problem, Soundness
from solver.space import least_costs


class Overestimate(NamedTuple):
    state: Any
    h: int
    true: int


class InconsistentEdge(NamedTuple):
    """A move over which h drops by more than the move costs."""

    source: Any
    target: Any
    cost: int


@dataclass(frozen=True)
class Audit:
    overestimates: list[Overestimate]
    inconsistent_edges: list[InconsistentEdge]

    @property
    def soundness(self) -> Soundness:
        # Consistency includes h = 0 at the goals, which only the first list can show.
        admissible = not self.overestimates
        return Soundness(admissible, admissible and not self.inconsistent_edges)


def audit_heuristic(problem: Problem[Any]) -> Audit | None:
    """The heuristic's faults, or None if the problem's states cannot be listed."""
    states = problem.all_states()
    if states is None:
        return None
    true = least_costs(Backward(problem)) or {}
    h = {state: problem.estimate(state) for state in states}
    return Audit(
        [Overestimate(s, h[s], true[s]) for s in states if s in true and h[s] > true[s]],
        [
            InconsistentEdge(state, successor, cost)
            for state in states
            for successor, cost in problem.moves(state)
            if h[state] > cost + h[successor]
        ],
    )
