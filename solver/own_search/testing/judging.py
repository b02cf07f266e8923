"""Judges one observed call: first what it returned, and then the order in which it asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from solver.algorithms import ALGORITHMS, Algorithm, GoalTest, Repeats, Rules
from solver.analysis.verdict import cheapest_path
from solver.own_search import orders
from solver.own_search.faults import Fault, Kind
from solver.own_search.observation import Observation
from solver.own_search.orders import Departure
from solver.own_search.testing.graphs import Case
from solver.path_search import PATH_SEARCH
from solver.problem import Path
from solver.recording import Event
from solver.teaching.following import LazySearch
from solver.text.messages import Message, counted, msg, sentences

MAX_REFERENCE_STEPS = 400
_TESTS_IN_ROUNDS = 3
"""Code that caches its successors shows its rounds only by testing one state this often."""


IF_WORSE = {
    "bfs": Kind.NOT_SHORTEST,
    "dfs": None,
    "ucs": Kind.NOT_CHEAPEST,
    "greedy": None,
    "astar": Kind.NOT_CHEAPEST,
    "iddfs": Kind.NOT_SHORTEST,
}
"""The algorithms that can be tested, and what a worse path than the best is, if it is wrong."""


class Trial(NamedTuple):
    case: Case
    seen: Observation
    fault: Fault | None
    request: int | None = None
    """For a wrong order, the first request that departs from it."""


class NoReference(Exception):
    """Under these rules the algorithm itself does not end on this graph, or takes too long."""


@dataclass(frozen=True)
class Judge:
    algorithm: str
    rules: Mapping[str, Any] = field(default_factory=dict)
    """A course, and single rules. Without any, every order that some rules allow is right."""

    @property
    def if_worse(self) -> Kind | None:
        """Rules that test for the goal early give up the promise of a cheapest path."""
        is_hasty = self.searcher.ranked and self.rules.get("goal_test") == GoalTest.GENERATE
        return None if is_hasty else IF_WORSE[self.algorithm]

    @property
    def searcher(self) -> type[Algorithm]:
        return ALGORITHMS[self.algorithm]

    def reference_order(self, case: Case) -> list[str] | None:
        """The one right order, if rules were given."""
        if not self.rules:
            return None
        takes = list(LazySearch(self._search(case)))
        if len(takes) == MAX_REFERENCE_STEPS:
            raise NoReference
        return [take.state for take in takes if take.event == Event.EXPAND]

    def _search(self, case: Case) -> Algorithm:
        limited = {**self.rules, "algorithm": self.algorithm, "max_steps": MAX_REFERENCE_STEPS}
        return PATH_SEARCH.set_up(case, limited)

    def best_path(self, case: Case) -> Path | None:
        """A path that would have been right, with its real costs."""
        if self.if_worse != Kind.NOT_SHORTEST:
            return cheapest_path(case)
        return next(ALGORITHMS["bfs"](case, Rules()).record().solution_paths(), None)

    def judge(self, case: Case, seen: Observation, expected: list[str] | None) -> Trial:
        if fault := seen.fault or self._wrong_answer(case, seen):
            return Trial(case, seen, fault)
        if not (departure := self._departure(case, seen, seen.order, expected)):
            return Trial(case, seen, None)
        for _, order in seen.without_extras():
            if _is_whole(case, seen, order) and not self._departure(case, seen, order, expected):
                return Trial(case, seen, None)
        place = seen.asked_at(departure.request) if departure.request < len(seen.order) else None
        fault = Fault(Kind.ORDER, departure.why, place or seen.returned_at)
        return Trial(case, seen, fault, departure.request)

    def _wrong_answer(self, case: Case, seen: Observation) -> Fault | None:
        kind, path, least = self.if_worse, seen.path, case.remaining[case.start]
        if path is None:
            why = msg("Your code found no path, but there is one.")
            return None if least == float("inf") else Fault(Kind.MISSED, why, seen.returned_at)
        if kind == Kind.NOT_CHEAPEST and path.cost > least:
            why = msg("Your path costs {cost}, and the cheapest costs {least}.")
            return Fault(
                kind,
                why.using(cost=case.show(path.cost), least=case.show(int(least))),
                seen.returned_at,
            )
        if kind == Kind.NOT_SHORTEST and path.moves > (
            least := case.counting_moves().remaining[case.start]
        ):
            why = counted(
                "Your path has {n} move, and the shortest has {least}.",
                "Your path has {n} moves, and the shortest has {least}.",
                path.moves,
            )
            return Fault(kind, why.using(least=least), seen.returned_at)
        return None

    def _departure(
        self, case: Case, seen: Observation, order: list[str], expected: list[str] | None
    ) -> Departure | None:
        if self.if_worse and not case.is_consistent:
            return None  # Right ways to cope with such estimates differ in their order.
        if self.searcher.in_rounds and not seen.path:
            return None  # Textbooks leave open how to tell that there is no path.
        if expected is not None:
            return self._from_the_rules(case, order, expected)
        departure = orders.CHECKS[self.algorithm](case, order)
        if self.searcher.in_rounds and seen.most_goal_tests < _TESTS_IN_ROUNDS:
            return departure or orders.down_branches(case, order)
        return departure

    def _from_the_rules(self, case: Case, order: list[str], right: list[str]) -> Departure | None:
        search = self._search(case)
        # Textbooks expand outdated copies that we discard, and do not ask at the depth bound.
        repeats_vary = search.in_rounds or (
            search.ranked and search.rules.repeats == Repeats.REACHED
        )
        essential = orders.first_requests if repeats_vary else _without_stutters
        pairs = zip_longest(essential(case, order), essential(case, right))
        for yours, theirs in pairs:
            if yours is None and search.in_rounds:
                break
            if yours is None or theirs is None or yours[1] != theirs[1]:
                request = yours[0] if yours else len(order)
                return Departure(request, _differs(yours, theirs, order[:request]))
        return None


def _without_stutters(case: Case, order: Sequence[str]) -> list[tuple[int, str]]:
    requests = (each for each in enumerate(order) if not case.is_goal(each[1]))
    return [next(same) for _, same in groupby(requests, key=lambda each: each[1])]


def _differs(yours: Any, theirs: Any, before: Sequence[str]) -> Message:
    expanded = msg("Your code expanded **{state}**.", state=yours and yours[1])
    if yours and yours[1] in before:
        expanded = msg("Your code expanded **{state}** again.", state=yours[1])
    due = msg("Under these rules, **{state}** is next.", state=theirs and theirs[1])
    over = msg("Under these rules, the search is over by then.")
    too_soon = msg("Your code stopped too soon.")
    return sentences(expanded if yours else too_soon, due if theirs else over)


def _is_whole(case: Case, seen: Observation, order: list[str]) -> bool:
    """Whether these requests alone could have led to the answer."""
    if seen.path:
        return {*seen.path.states[:-1]} <= {*order}
    return {case.start, *(to for state in order for to, _ in case.moves(state))} <= {*order}
