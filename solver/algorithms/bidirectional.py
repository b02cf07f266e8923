"""Uniform-cost search from both ends at once."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from solver.algorithms.base import Promise
from solver.algorithms.best_first import UniformCost
from solver.algorithms.loop import explore
from solver.problem import Backward, Problem, Soundness
from solver.recording.recorder import Node, Recorder, Solution
from solver.text.messages import Message, msg

UNCHECKED_WAY_BACK = msg("The space is too large to check that moves_into leaves nothing out.")


class _Side:
    """One of the two searches. It has no goal of its own: it looks for the other side."""

    def __init__(self, search: UniformCost, problem: Problem[Any], recorder: Recorder) -> None:
        self.recorder, self.frontier = recorder, search.frontier(recorder)
        space = replace(search.space(problem), is_goal=lambda state: False)
        self._steps = explore(space, self.frontier, search.repeats(recorder), recorder)
        self.cheapest: dict[Any, Node] = {}

    @property
    def least_g(self) -> int:
        return self.frontier[0][0]

    def advance(self) -> range:
        """Take one step, and give the nodes that it added."""
        states = self.recorder.states
        first = len(states)
        next(self._steps, None)
        added = range(first, len(states))
        self.cheapest.update((states[node], node) for node in added)
        return added


class Bidirectional(UniformCost):
    name, title, position = "bidirectional", msg("Bidirectional"), 9
    loop_line = msg("while least g ahead + least g behind < best meeting:")
    take_line = msg("take the node with the least g, from either side")
    meet_line = msg("if the other side has it: note the meeting")
    fixed: ClassVar[Mapping[str, Any]] = {
        "goal_test": "expand",
        "repeats": "reached",
        "reopen": True,
        "ties": "oldest",
    }

    @classmethod
    def objection(cls, problem: Problem[Any]) -> Message | None:
        return None if problem.goals() else msg("it needs a goal that is known in advance")

    def steps(self, recorder: Recorder) -> Iterator[None]:
        ahead = _Side(self, self.problem, recorder)
        behind = _Side(self, Backward(self.problem), recorder)
        best: int | None = None

        def advance(side: _Side) -> None:
            nonlocal best
            added = side.advance()
            if side is behind:
                recorder.backward.extend(added)
            for state in (recorder.states[node] for node in added):
                if state in ahead.cheapest and state in behind.cheapest:
                    ends = ahead.cheapest[state], behind.cheapest[state]
                    cost = recorder.g[ends[0]] + recorder.g[ends[1]]
                    if best is None or cost < best:
                        best = cost
                        recorder.meetings.append(Solution(len(recorder.taken), *ends))

        advance(ahead)
        advance(behind)
        recorder.waiting = lambda: heapq.merge(
            ahead.frontier.in_order(), behind.frontier.in_order(), key=recorder.g.__getitem__
        )
        # The first meeting need not be the best: go on until no unseen path could beat it.
        while ahead.frontier and behind.frontier:
            if best is not None and ahead.least_g + behind.least_g >= best:
                break
            yield
            advance(ahead if ahead.least_g <= behind.least_g else behind)
        if best is not None and (self.max_g is None or best <= self.max_g):
            recorder.solutions.append(recorder.meetings[-1]._replace(step=len(recorder.taken)))

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        if not self.problem.knows_every_way_in():
            return Promise(False, UNCHECKED_WAY_BACK)
        return Promise(True, msg("No path through the two frontiers could beat this meeting."))
