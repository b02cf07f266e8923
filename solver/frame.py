"""A run as it stood after one step."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import numpy as np

from solver.events import NEW_NODES, Event
from solver.problem import Backward
from solver.record import NO_PARENT, Node, Solution
from solver.run import Run
from solver.trace import Rows

Role = Literal["current", "frontier", "stale", "expanded", "unreached"]

MOST_SUCCESSORS = 60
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


class Frame:
    def __init__(self, run: Run, step: int) -> None:
        self.run, self.step = run, step
        self.search, self.problem, self.trace = run.search, run.problem, run.trace
        self.node: Node = int(self.trace.taken[step])
        """The node taken in this step; at step 0, the start."""
        self.state = self.trace.states[self.node]
        self.event = self.trace.event(step)
        self.nodes = int(self.trace.nodes_by[step])
        """How many nodes exist so far."""
        self.round = sum(round.root <= self.node for round in self.trace.rounds)
        self.root: Node = self.trace.rounds[self.round - 1].root if self.round else 0
        """The first node of this round. A new round forgets the nodes before it."""

    @property
    def is_last(self) -> bool:
        return self.step == self.trace.steps

    @property
    def expanded(self) -> bool:
        return self.event == Event.EXPAND

    @cached_property
    def waiting(self) -> Rows:
        return self.trace.waiting(self.step)

    def frontier(self, most: int) -> list[Node]:
        """The head of the frontier, in the order it will be taken."""
        nodes = self.waiting
        if len(nodes) > most:
            nodes = nodes[np.argpartition(self.trace.left[nodes], most)[:most]]
        return sorted(nodes.tolist(), key=lambda node: self.trace.left[node])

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
        return bool((self.trace.left[nodes] <= self.step).any())

    def node_role(self, node: Node) -> Role:
        left = int(self.trace.left[node])
        if left > self.step:
            return "stale" if self.is_stale(node) else "frontier"
        if node == self.focus:
            return "current"
        return "expanded" if left == 0 or self.trace.event(left) <= Event.GOAL else "stale"

    def standing(self, state: Any) -> tuple[Role, Node | None]:
        """A state's role in the picture, and the node that gives it that role."""
        if self.step and state == self.trace.states[self.focus]:
            return "current", self.focus
        nodes = self.copies(state)
        if not len(nodes):
            return "unreached", None
        left = self.trace.left[nodes]
        if (left > self.step).any():
            first = int(nodes[left > self.step][left[left > self.step].argmin()])
            if not self.is_stale(first):
                return "frontier", first
        done = nodes[left <= self.step]
        if self.search.rules.repeats == "closed" and len(done):
            return "expanded", int(done[self.trace.left[done].argmin()])
        latest = int(done[-1] if self.search.rules.repeats != "reached" else nodes[-1])
        return "frontier" if self.trace.left[latest] > self.step else "expanded", latest

    @cached_property
    def solution(self) -> Solution | None:
        """The last path to a goal that this step found."""
        return next((s for s in reversed(self.trace.solutions) if s.step == self.step), None)

    @property
    def focus(self) -> Node:
        """The node to draw: the one taken, or a goal that was found among its successors."""
        return self.solution.node if self.solution else self.node

    @cached_property
    def fates(self) -> list[Event]:
        """What became of each successor."""
        events = self.trace.events_in(self.step)[1:]
        return [Event(event) for event in events[events != Event.START]]

    @cached_property
    def successors(self) -> list[Successor]:
        if not self.fates:
            return []
        # Only their fates were recorded. The successors come again in the same order.
        problem = Backward(self.problem) if self.trace.backward[self.node] else self.problem
        moves = self.search.ordered_moves(problem)(self.state)
        next_node, successors = self.trace.new_nodes(self.step).start, []
        for event, (state, cost) in islice(zip(self.fates, moves, strict=False), MOST_SUCCESSORS):
            copies = self.copies(state, self.node)
            earlier = copies[copies < next_node]
            if self.search.rules.repeats == "closed" and event not in NEW_NODES:
                earlier = earlier[np.argsort(-self.trace.left[earlier])]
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
        if not (self.step and self.search.ranked):
            return None
        before, g, h = Frame(self.run, self.step - 1), self.trace.g, self.trace.h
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
