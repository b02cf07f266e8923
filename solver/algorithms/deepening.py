"""Iterative deepening: depth-first search again and again, each round with a higher bound."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from solver.algorithms.base import Algorithm, Evaluation
from solver.algorithms.best_first import search
from solver.algorithms.frontiers import Stack
from solver.recording import Event, Recorder, Round


class Deepening(Algorithm):
    backtracks = in_rounds = True

    def measure(self, state: Any, depth: int, g: int) -> int:
        """The value of a node that is compared with the bound."""
        raise NotImplementedError

    def steps(self, recorder: Recorder) -> Iterator[None]:
        bound: int | None = self.measure(self.problem.start, 0, 0)
        while bound is not None and not recorder.solutions:
            recorder.rounds.append(Round(len(recorder.states), bound))
            over_bound: set[int] = set()
            yield from self._round(recorder, bound, over_bound)
            bound = min(over_bound, default=None)

    def _round(self, recorder: Recorder, bound: int, over_bound: set[int]) -> Iterator[None]:
        """Search depth-first within the bound, and collect the values that were over it."""
        space = self.space()

        def reason_to_cut(state: Any, depth: int, g: int) -> Event | None:
            if space.reason_to_cut and (reason := space.reason_to_cut(state, depth, g)):
                return reason
            if (value := self.measure(state, depth, g)) > bound:
                over_bound.add(value)
                return Event.OVER_BOUND
            return None

        bounded = replace(space, reason_to_cut=reason_to_cut)
        return search(bounded, Stack(), self.repeat_policy(recorder), recorder)


class IterativeDeepening(Deepening):
    name = "iddfs"

    def measure(self, state: Any, depth: int, g: int) -> int:
        return depth

    def bound_amount(self, bound: int) -> float:
        return bound


class IDAStar(Deepening):
    name, evaluation = "idastar", Evaluation.F
    informed = True

    def f(self, g: int, h: int) -> int:
        return g + h

    def measure(self, state: Any, depth: int, g: int) -> int:
        return g + self.problem.estimate(state)
