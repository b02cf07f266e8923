"""Best-first search always takes the node with the least f. Each algorithm is a choice of f."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property

from solver.algorithms.base import Algorithm, Promise, admissible_promise
from solver.algorithms.frontiers import PriorityQueue
from solver.problem import Soundness
from solver.recording.recorder import Recorder
from solver.text.messages import msg

TESTED_EARLY = Promise(False, msg("The goal was accepted before cheaper paths had their turn."))


class BestFirst(Algorithm):
    ranked = True

    def frontier(self, recorder: Recorder) -> PriorityQueue:
        f, g, h, name = self.f, recorder.g, recorder.h, self.problem.name
        entries = {
            "low-h": lambda node: (f(g[node], h[node]), h[node], node),
            "oldest": lambda node: (f(g[node], h[node]), 0, node),
            "newest": lambda node: (f(g[node], h[node]), -node, node),
            "alphabetical": lambda node: (f(g[node], h[node]), name(recorder.states[node]), node),
        }
        return PriorityQueue(entries[self.rules.ties])


class UniformCost(BestFirst):
    name, title, position = "ucs", msg("Uniform-cost"), 3
    take_line = msg("take the node with the least g")
    why_taken = msg("its g = **{g}** was the least")
    keeps_cheapest = True

    def f(self, g: int, h: int) -> int:
        return g

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        if self.rules.goal_test == "generate":
            return TESTED_EARLY
        return Promise(True, msg("Uniform-cost search takes paths in order of cost."))


class Greedy(BestFirst):
    name, title, position = "greedy", msg("Greedy"), 4
    take_line = msg("take the node with the least h")
    why_taken = msg("its h = **{h}** was the least")
    f_name = "h"
    informed = True

    def f(self, g: int, h: int) -> int:
        return h

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        return Promise(False, msg("Greedy search ignores the cost so far."))


class AStar(BestFirst):
    name, title, position = "astar", msg("A*"), 5
    take_line = msg("take the node with the least f = g + h")
    why_taken = msg("its f = {g} + {h} = **{f}** was the least")
    f_name = "f"
    informed = keeps_cheapest = True

    def f(self, g: int, h: int) -> int:
        return g + h

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        if self.rules.goal_test == "generate":
            return TESTED_EARLY
        known = soundness()
        if self.never_reopens and known and known.admissible and not known.consistent:
            return Promise(False, msg("Without re-opening, A* needs a consistent heuristic."))
        return admissible_promise(self, known)


class WeightedAStar(AStar):
    name, title, position = "wastar", msg("Weighted A*"), 6
    take_line = msg("take the least f = g + weight × h")
    why_taken = msg("its f = {g} + {weight} × {h} = **{f}** was the least")
    weighted = True

    @cached_property
    def _weight(self) -> tuple[int, int]:
        return self.rules.weight.as_integer_ratio()

    def f(self, g: int, h: int) -> int:
        """Multiplied through by the weight's denominator, so that ties are exact."""
        numerator, denominator = self._weight
        return denominator * g + numerator * h

    def f_in_units(self, g: int, h: int) -> Decimal:
        return g + self.rules.weight * h

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        if self.rules.weight <= 1:
            known = soundness if self.rules.weight else lambda: Soundness(True, True)
            if not (unweighted := super().promise(known)).holds:
                return unweighted
            why = msg("A weight of 1 or less is as safe as A*, but only A* claims the guarantee.")
            return Promise(False, why, by_luck=False)
        return Promise(False, msg("Weighting h gives up the guarantee."))
