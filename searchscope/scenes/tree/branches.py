"""The search tree after a step, read from the trace one node at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from solver.analysis.step import MAX_LISTED_SUCCESSORS, Step
from solver.problem import Backward
from solver.recording import Event, Node
from solver.recording.events import NEW_NODES, REPEATS

RECENT_STEPS = 80


@dataclass(eq=False)
class Branch:
    """A node of the tree, or a successor that was skipped as a repeat."""

    node: Node | None
    """None for a repeat."""
    state: Any
    name: str
    note: str
    depth: int
    parent: Node
    order: int
    """Sorts it among its parent's children."""
    children: int = 0


class Branches:
    def __init__(self, step: Step, skipped: bool) -> None:
        self.step, self.trace, self.skipped = step, step.trace, skipped
        self.total = step.nodes - step.root - bool(step.next_round)
        """How many nodes the tree has, apart from repeats."""
        self._nodes: dict[Node, Branch] = {}
        self._repeats: dict[Node, list[Branch]] = {}

    def __getitem__(self, node: Node) -> Branch:
        if node not in self._nodes:
            step, trace = self.step, self.trace
            state, depth, parent = trace.states[node], trace.depth[node], trace.parent[node]
            children = len(step.children(node)) + sum(map(self._outcomes(node).count, REPEATS))
            texts = step.problem.label(state), step.show_f(node)
            branch = Branch(node, state, *texts, int(depth), int(parent), 2 * node, children)
            self._nodes[node] = branch
        return self._nodes[node]

    def children(self, branch: Branch, repeats: bool = True) -> list[Branch]:
        """The first of its children: no level has room for more."""
        if branch.node is None or not branch.children:
            return []
        kept = [self[node] for node in self.step.children(branch.node)[:MAX_LISTED_SUCCESSORS]]
        if not (repeats and self.skipped):
            return kept
        if branch.node not in self._repeats:
            self._repeats[branch.node] = list(self._skipped_by(branch.node))
        return kept + self._repeats[branch.node]

    def roots(self, depth: int, deepest: int) -> list[Branch]:
        """The tops of the trees. Below depth 0, those under which the search has lately worked."""
        step, trace = self.step, self.trace
        if not depth:
            starts = [step.root] if step.round else trace.new_nodes(0)[:MAX_LISTED_SUCCESSORS]
            return [self[node] for node in starts]
        lately = trace.taken[max(0, step.number - RECENT_STEPS) : step.number + 1][::-1]
        depths = trace.depth[lately]
        lately = lately[(lately >= step.root) & (depths >= depth) & (depths <= deepest)]
        for _ in range(deepest - depth):
            lately = np.where(trace.depth[lately] > depth, trace.parent[lately], lately)
        return [self[node] for node in dict.fromkeys(lately.tolist())]

    def _outcomes(self, node: Node) -> bytes:
        """The event of each successor so far, if repeats are wanted."""
        step, taken_at = self.step, int(self.trace.taken_at[node])
        if not (self.skipped and 0 < taken_at <= step.number):
            return b""
        events = step.events if taken_at == step.number else self.trace.events_in(taken_at)
        return events[1:].tobytes().replace(bytes([Event.START]), b"")

    def _skipped_by(self, node: Node) -> Iterator[Branch]:
        step, trace = self.step, self.trace
        # The trace has only the outcomes. The problem gives the successors again, in order.
        problem = Backward(step.problem) if trace.backward[node] else step.problem
        moves = step.search.ordered_moves(problem)(trace.states[node])
        next_node, depth = step.children(node).start, int(trace.depth[node]) + 1
        outcomes = zip(self._outcomes(node), moves, strict=False)
        for event, (state, cost) in islice(outcomes, MAX_LISTED_SUCCESSORS):
            next_node += event in NEW_NODES
            if event in REPEATS:
                g, h = int(trace.g[node]) + cost, int(trace.h[trace.copies(state)[0]])
                texts = step.problem.label(state), step.problem.show(step.search.f_in_units(g, h))
                yield Branch(None, state, *texts, depth, node, 2 * next_node - 1)
