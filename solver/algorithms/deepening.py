"""Iterative deepening: depth-first search again and again, each round with a looser bound."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from solver.algorithms.base import Promise, admissible_promise, fewest_moves_promise
from solver.algorithms.loop import explore
from solver.algorithms.uninformed import DepthFirst
from solver.problem import Soundness
from solver.recording.abridged import Unrecorded
from solver.recording.events import Event
from solver.recording.recorder import Recorder, Round
from solver.text.messages import msg


class Deepening(DepthFirst):
    def measure(self, state: Any, depth: int, g: int) -> int:
        """What the bound applies to."""
        raise NotImplementedError

    def steps(self, recorder: Recorder) -> Iterator[None]:
        bound: int | None = self.measure(self.problem.start, 0, 0)
        while bound is not None and not recorder.solutions:
            recorder.rounds.append(Round(len(recorder.states), bound))
            cut: set[int] = set()
            yield from self._round(recorder, bound, cut)
            bound = min(cut, default=None)

    def _round(self, recorder: Recorder, bound: int, cut: set[int]) -> Iterator[None]:
        """Search within the bound, collecting the values that were over it."""
        space, measure = self.space(self.problem), self.measure
        limit = space.out_of_bounds

        def out_of_bounds(state: Any, depth: int, g: int) -> Event | None:
            if limit and (over_limit := limit(state, depth, g)):
                return over_limit
            if (value := measure(state, depth, g)) > bound:
                cut.add(value)
                return Event.OVER_BOUND
            return None

        bounded = replace(space, out_of_bounds=out_of_bounds)
        return explore(bounded, self.frontier(recorder), self.repeats(recorder), recorder)


class IterativeDeepening(Deepening):
    name, title, position = "iddfs", msg("Iterative deepening"), 7
    round_line = msg("for each bound on depth, from 0 up:")

    def measure(self, state: Any, depth: int, g: int) -> int:
        return depth

    def bound_amount(self, bound: int) -> float:
        return bound

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        return fewest_moves_promise(self)


class IDAStar(Deepening):
    name, title, position = "idastar", msg("IDA*"), 8
    round_line = msg("for each bound on f: h(start), then the least f cut:")
    f_name = "f"
    informed = True

    def f(self, g: int, h: int) -> int:
        return g + h

    def measure(self, state: Any, depth: int, g: int) -> int:
        return g + self.problem.estimate(state)

    def unrecorded(self) -> Unrecorded | None:
        rules = self.rules
        usual = (rules.goal_test, rules.repeats, rules.successors) == ("expand", "path", "listed")
        return self.problem.unrecorded_idastar() if usual and not self.limit() else None

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        return admissible_promise(self, soundness())
