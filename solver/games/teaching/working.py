"""A search of a tree, worked to its end: what a student would have on paper."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from solver.games.algorithms.base import GameSearch
from solver.games.algorithms.minimax import Minimax
from solver.games.game import Player
from solver.games.recording.depth_first import DepthFirstTrace, Window
from solver.games.rules import Rules
from solver.games.values import Known, Value


def without_limits(rules: Rules) -> Rules:
    """The default limits are enough for the largest tree."""
    return replace(rules, max_steps=Rules.max_steps, max_seconds=Rules.max_seconds)


class Visit(NamedTuple):
    known: Known
    """What the node returned."""
    window: Window
    """α and β when it was entered."""
    entered_at: int
    left_at: int
    read: list[str]
    """The children that were entered, in order."""


class Working:
    def __init__(self, search: GameSearch) -> None:
        self.search, self.root = search, search.problem.start
        trace = DepthFirstTrace(search, None)
        self.steps, self.finished = trace.steps, not trace.stopped_by
        self.visits: dict[str, Visit] = {}
        """The nodes that were entered, in order."""
        self.cuts = [trace.names[row] for row in trace.cuts]
        """The nodes that returned with children unread."""
        windows: dict[str, Window] = {}
        for row, name in enumerate(trace.names if self.finished else ()):
            window = Window()
            if row:
                parent = trace.names[trace.parents.item(row)]
                window = windows[parent]
                windows[parent] = window.after(search, search.player(parent), trace.values[row])
                self.visits[parent].read.append(name)
            windows[name] = window
            steps = trace.entered_at.item(row), trace.left_at.item(row)
            self.visits[name] = Visit(trace.returned(row), window, *steps, [])

    @cached_property
    def children(self) -> dict[str, list[str]]:
        """The tree down to the depth limit, as drawn. A node comes before its children."""
        game, children, nodes = self.search.problem, {}, [(self.root, 0)]
        for node, depth in nodes:
            is_cut_off = depth == self.search.rules.max_depth
            children[node] = [] if is_cut_off else [move.name for move in game.moves(node)]
            nodes += [(child, depth + 1) for child in children[node]]
        return children

    @cached_property
    def parents(self) -> dict[str, str]:
        return {child: node for node, children in self.children.items() for child in children}

    @property
    def inner_nodes(self) -> list[str]:
        return [node for node, children in self.children.items() if children]

    @property
    def answered(self) -> list[str]:
        """The inner nodes that return a value or a bound."""
        return [node for node in self.inner_nodes if node in self.visits]

    def leaves_under(self, *nodes: str) -> Iterator[str]:
        """From left to right, and each once. A leaf is under itself."""
        stack, seen = [*reversed(nodes)], set[str]()
        while stack:
            if (node := stack.pop()) not in seen:
                seen.add(node)
                stack += reversed(self.children[node])
                yield from () if self.children[node] else (node,)

    @cached_property
    def pruned(self) -> list[str]:
        """The leaves that were not read, from left to right."""
        return [leaf for leaf in self.leaves_under(self.root) if leaf not in self.visits]

    @cached_property
    def cut_above(self) -> dict[str, str]:
        """For each node that was not entered, the node whose cut passed it over."""
        cuts: dict[str, str] = {}
        for node, parent in self.parents.items():
            if node not in self.visits:
                cuts[node] = cuts.get(parent, parent)
        return cuts

    @cached_property
    def true_values(self) -> dict[str, Value]:
        """Every node's value, as a search that prunes nothing finds it."""
        search, whole = self.search, self
        if search.prunes:
            whole = Working(Minimax(search.problem, without_limits(search.rules)))
        return {node: visit.known.value for node, visit in whole.visits.items()}

    def player(self, node: str) -> Player:
        return self.search.player(node)
