"""A weighted graph as plain data: what every graph format reads into and writes from."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from solver.memory import limit
from solver.options import nearest, suggesting
from solver.text.messages import Message, excerpt, msg

Point = tuple[float, float]

MAX_COST = 10**15
MAX_NAME_LENGTH = 200
MAX_NODES = MAX_EDGES = limit(500_000, in_a_browser=50_000)


class Edge(NamedTuple):
    source: str
    target: str
    cost: Decimal = Decimal(1)
    two_way: bool = False


def out_of_range(number: Decimal, text: str) -> Message | None:
    """Why a number, written as `text`, cannot be a cost or an estimate, if it cannot."""
    if number < 0:
        return msg("{text} is negative. Costs and estimates are 0 or more.", text=text)
    if number > MAX_COST:
        return msg("{text} is above the limit of {most:,}.", text=text, most=MAX_COST)
    return None


def loosely(name: str) -> str:
    """Normalise a name for comparisons that ignore letter case and character width."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


@dataclass(eq=False)
class Graph:
    nodes: list[str]
    edges: list[Edge]
    estimates: dict[str, Decimal] = field(default_factory=dict)
    positions: dict[str, Point] = field(default_factory=dict)
    """Where nodes are drawn. y points up."""
    start: str | None = None
    goals: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    """Alternative names for nodes, such as their ids in a file."""

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for node in self.nodes:
            spellings.setdefault(loosely(node), []).append(node)
        for alias, node in self.aliases.items():
            spellings.setdefault(loosely(alias), [node])
        return spellings

    def find(self, name: str) -> str | None:
        """The node of this name, or else the only one that differs just in case or width."""
        matches = self._spellings.get(loosely(name), [])
        if name in matches:
            return name
        if name in self.aliases:
            return self.aliases[name]
        return matches[0] if len(matches) == 1 else None

    def no_such_node(self, name: str) -> Message:
        why = msg("The graph has no node “{name}”.", name=excerpt(name))
        close = nearest(name, self.nodes[:2000])
        return suggesting(why, close and f"“{close}”")

    @property
    def placed(self) -> bool:
        return len(self.positions) == len(self.nodes)

    @property
    def directed(self) -> bool | None:
        """Whether the edges are one-way. None means that only some are."""
        kinds = {edge.two_way for edge in self.edges}
        return None if len(kinds) == 2 else True not in kinds

    def with_direction(self, directed: bool | None) -> "Graph":
        """Every edge one-way as written, or every edge two-way. None changes nothing."""
        if directed in (None, self.directed):
            return self
        edges = []
        unpaired: Counter[tuple[str, str, Decimal]] = Counter()
        for source, target, cost, two_way in self.edges:
            # An edge and its reverse, at the same cost, merge into one two-way edge.
            if not directed and not two_way and source != target:
                if unpaired[target, source, cost]:
                    unpaired[target, source, cost] -= 1
                    continue
                unpaired[source, target, cost] += 1
            edges.append(Edge(source, target, cost, not directed))
        return replace(self, edges=edges)
