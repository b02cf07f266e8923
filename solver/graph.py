"""A weighted graph as plain data: what every graph format reads into and writes from."""

import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from solver.messages import Message, excerpt, msg
from solver.options import nearest

Point = tuple[float, float]

MAX_COST = 10**15
LONGEST_NAME = 200


class Edge(NamedTuple):
    source: str
    target: str
    cost: Decimal = Decimal(1)
    two_way: bool = False


def loosely(name: str) -> str:
    """A name without regard to letter case or character width."""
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

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for node in self.nodes:
            spellings.setdefault(loosely(node), []).append(node)
        return spellings

    def find(self, name: str) -> str | None:
        """The node of this name, or else the only one that differs just in case or width."""
        matches = self._spellings.get(loosely(name), [])
        if name in matches:
            return name
        return matches[0] if len(matches) == 1 else None

    def no_such_node(self, name: str) -> Message:
        why = msg("The graph has no node “{name}”. Did you mean “{nearest}”?", name=excerpt(name))
        return why.using(nearest=nearest(name, self.nodes[:2000]))

    @property
    def placed(self) -> bool:
        return len(self.positions) == len(self.nodes)
