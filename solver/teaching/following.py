"""Follows a search for as long as it agrees with a list of names."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from solver.algorithms import Algorithm
from solver.events import DISCARDS, Event
from solver.record import Record
from solver.teaching.orders import goes_by


class Take(NamedTuple):
    event: int
    state: Any
    work: int
    """How many events the search had reported by the end of this step."""


class Agreement(NamedTuple):
    names: int
    """How many names were right."""
    work: int
    correct: bool = False
    at_a_choice: bool = False
    """Whether the last step followed took something other than the next name."""


class LazySearch:
    """It takes a step only when that is asked for, and keeps its steps for the next answer."""

    def __init__(self, search: Algorithm) -> None:
        self.search, self.record = search, Record()
        self._steps = _takes(search, self.record)
        self._taken: list[Take] = []

    def __iter__(self) -> Iterator[Take]:
        for step in count():
            if step == len(self._taken):
                if (take := next(self._steps, None)) is None:
                    return
                self._taken.append(take)
            yield self._taken[step]

    def follow(self, names: Sequence[str]) -> Agreement:
        """A goal may be named or left out."""
        problem, agreed, work, passed_goal = self.search.problem, 0, 0, False
        for event, state, work in self:
            passed_goal = False
            if event in DISCARDS:
                continue
            if agreed < len(names) and goes_by(problem, state, names[agreed]):
                agreed += 1
            elif event == Event.GOAL:
                passed_goal = True
            else:
                return Agreement(agreed, work, at_a_choice=True)
        agreed += agreed < len(names) and self._found_without_taking(names[agreed])
        return Agreement(agreed, work, agreed == len(names), passed_goal)

    def _found_without_taking(self, name: str) -> bool:
        search, record = self.search, self.record
        if not (record.solutions and (search.meet_line or search.rules.goal_test == "generate")):
            return False
        _, goal, from_goal = record.solutions[-1]
        if from_goal is not None:
            goal = from_goal
            while record.depth[goal]:
                goal = record.parent[goal]
        return goes_by(search.problem, record.states[goal], name)


def _takes(search: Algorithm, record: Record) -> Iterator[Take]:
    steps, over = search.steps(record), object()
    going = next(steps, over) is not over and not search.problem.obstacle()
    while going and len(record.taken) != search.rules.max_steps:
        opening = len(record.events)
        going = next(steps, over) is not over
        yield Take(record.events[opening], record.states[record.taken[-1]], len(record.events))
