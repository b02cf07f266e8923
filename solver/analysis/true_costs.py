"""Least costs over a whole state space, from one run of the ordinary search."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from solver.algorithms import Rules
from solver.algorithms.best_first import UniformCost, search
from solver.algorithms.frontiers import Frontier, PriorityQueue, Queue
from solver.algorithms.repeats import CheapestPath
from solver.memory import limit
from solver.problem import Backward, Problem
from solver.recording import Recorder
from solver.recording.driver import MAX_EVENTS

MAX_LISTED = 400_000
MAX_LISTED_BYTES, MAX_STATE_BYTES = limit(500_000_000, in_a_browser=100_000_000), 100_000


def least_costs(problem: Problem[Any], most: int | None = None) -> dict[Any, int] | None:
    """The least cost from the start to every state.

    Given `most`, it is None if there are more states than that, or too many moves between them.
    """
    algorithm, recorder = UniformCost(problem, Rules()), Recorder()
    frontier: Frontier = Queue() if problem.equal_costs else PriorityQueue(algorithm, recorder)
    reached = CheapestPath(recorder)
    for step, _ in enumerate(
        search(algorithm.space().without_goals(), frontier, reached, recorder)
    ):
        if most and (len(reached.costs) > most or len(recorder.events) > MAX_EVENTS):
            return None
        # Check the first steps closely: a number that is squared doubles in size at every step.
        if most and (step < 64 or step % 16 == 0) and _too_large(recorder.states):
            return None
    return reached.costs


def state_bytes(state: object) -> int:
    if isinstance(state, int) and -5 <= state <= 256:
        return 0  # Python caches small integers.
    parts = state if isinstance(state, tuple | frozenset) else ()
    return sys.getsizeof(state) + sum(map(state_bytes, parts))


def _too_large(states: Sequence[Any]) -> bool:
    latest = state_bytes(states[-1])
    return latest > MAX_STATE_BYTES or latest * len(states) > MAX_LISTED_BYTES


class Reversed(Problem[Any]):
    """A problem's moves reversed by listing them, for one that has no `moves_into`."""

    def __init__(self, problem: Problem[Any], states: Collection[Any]) -> None:
        self._goals = [state for state in states if problem.is_goal(state)]
        self._into: dict[Any, list[tuple[Any, int]]] = {state: [] for state in states}
        for state in states:
            for successor, cost in problem.moves(state):
                self._into[successor].append((state, cost))

    def starts(self) -> Sequence[Any]:
        return self._goals

    def moves(self, state: Any) -> Iterable[tuple[Any, int]]:
        return self._into[state]


def remaining_costs(problem: Problem[Any]) -> tuple[Collection[Any], Mapping[Any, int]] | None:
    """The states, and the true cost from each one that can reach a goal. None if too many."""
    if (states := problem.all_states()) is not None:
        return states, least_costs(Backward(problem)) or {}
    if problem.at_least_states() > MAX_LISTED:
        return None
    if not (problem.as_shipped and problem.goals()):
        reached = least_costs(problem, MAX_LISTED)
        return (reached, least_costs(Reversed(problem, reached)) or {}) if reached else None
    known = problem.known_costs()
    true = dict(known.items()) if known else least_costs(Backward(problem), MAX_LISTED)
    if true is None or (known and problem.start in true):
        return (true, true) if true else None
    reached = least_costs(problem, MAX_LISTED)  # Dead ends lead to no goal, but have an h.
    return (true | reached, true) if reached else None
