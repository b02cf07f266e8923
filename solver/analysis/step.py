"""A run as it stood after one step."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import numpy as np

from solver.problem import Backward
from solver.recording.events import NEW_NODES, Event
from solver.recording.recorder import NO_PARENT, Node, Round, Solution
from solver.recording.trace import Rows
from solver.run import Run

Role = Literal["current", "frontier", "stale", "expanded", "unreached"]

MAX_LISTED_SUCCESSORS = 60
"""A frame lists only this many, so that its size does not depend on the search's."""


@dataclass(frozen=True)
class Successor:
    state: Any
    g: int
    event: Event
    node: Node | None
    """Its node, if it was kept."""
    earlier: Node | None
    """The last node before it that had the same state."""


class Step:
    """With a `part`, the step is still under way.

    Part 0 has taken the node, part 1 has tested it, and each later part has dealt with a successor.
    """

    def __init__(self, run: Run, number: int, part: int | None = None) -> None:
        self.run, self.number, self.part = run, number, part if number else None
        self.search, self.problem = run.search, run.problem
        self.trace = trace = run.trace
        self.node: Node = int(trace.taken[number])
        """The node taken in this step; at step 0, the start."""
        self.state = trace.states[self.node]
        self.event = trace.event(number)
        self.events = trace.events_in(number)[: self.part]
        self.complete = len(self.events) == len(trace.events_in(number))
        self.nodes = int(trace.nodes_by[number])
        """How many nodes exist so far."""
        if not self.complete:
            self.nodes = trace.new_nodes(number).start + int(np.isin(self.events, NEW_NODES).sum())
        self.round = bisect_right(trace.rounds, self.node, key=lambda each: each.root)
        self.root: Node = trace.rounds[self.round - 1].root if self.round else 0
        """The first node of this round. A new round forgets the nodes before it."""

    @property
    def is_last(self) -> bool:
        return self.number == self.trace.steps and self.complete

    @property
    def expanded(self) -> bool:
        return self.event == Event.EXPAND and self.part != 0

    @property
    def expansions(self) -> int:
        """How many nodes have been expanded so far."""
        return int(self.trace.expanded_by[self.number - 1]) + self.expanded if self.number else 0

    @property
    def generated(self) -> int:
        return int(self.trace.generated_by[self.number - 1]) + len(self.fates) if self.number else 0

    @property
    def next_round(self) -> Round | None:
        """The round that begins as this step ends, if one does."""
        begins = self.number and len(self.events) and self.events[-1] == Event.START
        return self.trace.rounds[self.round] if begins else None

    @cached_property
    def meeting(self) -> Solution | None:
        """The best meeting of the two sides so far."""
        known = (m for m in self.trace.meetings[::-1] if max(m.node, m.from_goal or 0) < self.nodes)
        return next(known, None)

    @property
    def just_met(self) -> bool:
        """Whether the best meeting was found in this step, or in this part of it."""
        meeting = self.meeting
        if meeting is None or meeting.step != self.number:
            return False
        newest = max(meeting.node, meeting.from_goal or 0) == self.nodes - 1
        return self.part is None or (newest and self.events[-1] == Event.ADD)

    @cached_property
    def waiting(self) -> Rows:
        """The frontier, oldest first."""
        return np.flatnonzero(self.trace.taken_at[: self.nodes] > self.number).astype(np.int32)

    def children(self, node: Node) -> range:
        nodes = self.trace.children(node, self.number)
        return range(nodes.start, min(nodes.stop, self.nodes))

    def frontier(self, most: int) -> list[Node]:
        """The head of the frontier, in the order it will be taken."""
        nodes = self.waiting
        if len(nodes) > most:
            nodes = nodes[np.argpartition(self.trace.taken_at[nodes], most)[:most]]
        return sorted(nodes.tolist(), key=lambda node: self.trace.taken_at[node])

    def copies(self, state: Any, side_of: Node | None = None) -> Rows:
        """This round's nodes with a state so far; only those searching as `side_of` does."""
        nodes = self.trace.copies(state)
        nodes = nodes[(nodes >= self.root) & (nodes < self.nodes)]
        if side_of is None:
            return nodes
        same_side: Rows = nodes[self.trace.backward[nodes] == self.trace.backward[side_of]]
        return same_side

    def is_stale(self, node: Node) -> bool:
        """Whether a waiting node is already bound to be discarded."""
        match self.search.rules.repeats:
            case "reached":
                return bool(self.copies(self.trace.states[node], node).max(initial=0) > node)
            case "closed":
                return self._any_taken(self.copies(self.trace.states[node]))
        return False

    def _any_taken(self, nodes: Rows) -> bool:
        return bool((self.trace.taken_at[nodes] <= self.number).any())

    def node_role(self, node: Node) -> Role:
        left = int(self.trace.taken_at[node])
        if left > self.number:
            return "stale" if self.is_stale(node) else "frontier"
        if node == self.node_in_focus:
            return "current"
        return "expanded" if left == 0 or self.trace.event(left) <= Event.GOAL else "stale"

    def standing(self, state: Any) -> tuple[Role, Node | None]:
        """A state's role in the picture, and the node that gives it that role."""
        if self.number and state == self.trace.states[self.node_in_focus]:
            return "current", self.node_in_focus
        nodes = self.copies(state)
        if not len(nodes):
            return "unreached", None
        left = self.trace.taken_at[nodes]
        if (left > self.number).any():
            first = int(nodes[left > self.number][left[left > self.number].argmin()])
            if not self.is_stale(first):
                return "frontier", first
        done = nodes[left <= self.number]
        if self.search.rules.repeats == "closed" and len(done):
            return "expanded", int(done[self.trace.taken_at[done].argmin()])
        latest = int(done[-1] if self.search.rules.repeats != "reached" else nodes[-1])
        return "frontier" if self.trace.taken_at[latest] > self.number else "expanded", latest

    @property
    def found(self) -> int:
        """How many solutions have been found so far."""
        settled = self.number - (not self.complete)
        return bisect_right(self.trace.solutions, settled, key=lambda solution: solution.step)

    @cached_property
    def solution(self) -> Solution | None:
        """The last path to a goal that this step found."""
        last = self.trace.solutions[self.found - 1] if self.found else None
        return last if last and last.step == self.number else None

    @property
    def node_in_focus(self) -> Node:
        """The node to draw: the one taken, or a goal that was found among its successors."""
        return self.solution.node if self.solution and not self.meeting else self.node

    @cached_property
    def fates(self) -> list[Event]:
        """What became of each successor."""
        events = self.events[1:]
        return [Event(event) for event in events[events != Event.START]]

    @cached_property
    def successors(self) -> list[Successor]:
        if not self.fates:
            return []
        # Only their fates were recorded. The successors come again in the same order.
        problem = Backward(self.problem) if self.trace.backward[self.node] else self.problem
        moves = self.search.ordered_moves(problem)(self.state)
        # In a step that is under way, the latest are the ones to list.
        first = 0 if self.part is None else max(0, len(self.fates) - MAX_LISTED_SUCCESSORS)
        next_node = self.trace.new_nodes(self.number).start
        next_node += sum(event in NEW_NODES for event in self.fates[:first])
        successors, fated = [], zip(self.fates, moves, strict=False)
        for event, (state, cost) in islice(fated, first, first + MAX_LISTED_SUCCESSORS):
            copies = self.copies(state, self.node)
            earlier = copies[copies < next_node]
            if self.search.rules.repeats == "closed" and event not in NEW_NODES:
                earlier = earlier[np.argsort(-self.trace.taken_at[earlier])]
            kept = event in NEW_NODES
            g = int(self.trace.g[self.node]) + cost
            successors.append(
                Successor(
                    state,
                    g,
                    event,
                    next_node if kept else None,
                    int(earlier[-1]) if len(earlier) else None,
                )
            )
            next_node += kept
        return successors

    @cached_property
    def rival(self) -> Node | None:
        """The runner-up for this step, if it had the same priority as the node taken."""
        if not (self.number and self.search.ranked):
            return None
        before, g, h = Step(self.run, self.number - 1), self.trace.g, self.trace.h
        for node in before.frontier(8)[1:]:
            if self.search.f(int(g[node]), int(h[node])) != self.search.f(
                int(g[self.node]), int(h[self.node])
            ):
                return None
            if not before.is_stale(node):
                return node
        return None

    def parent_state(self, node: Node) -> Any | None:
        parent = self.trace.parent[node]
        return None if parent == NO_PARENT else self.trace.states[parent]
