"""A graph with cached adjacency lists. A stored graph is loaded once, and shared by searches."""

import math
import threading
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import fields
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from solver.formats.graph import Graph
from solver.formats.node_link import from_document
from solver.formats.store import Store

MAX_DECIMALS = 9

Adjacency = dict[str, list[tuple[str, int]]]


class Origin(NamedTuple):
    store: Store
    key: str
    directed: bool | None


def decimal_places(numbers: Iterable[Decimal]) -> int:
    """How many places the numbers need, counted up to one more than `MAX_DECIMALS`."""
    places = 0
    for number in numbers:
        while places <= MAX_DECIMALS and number.scaleb(places) % 1:
            places += 1
    return places


class Amounts(NamedTuple):
    """Statistics of the costs and estimates, from which a problem chooses its integer scale."""

    places: int
    largest: Decimal
    total_cost: Decimal
    equal_costs: bool


class IndexedGraph(Graph):
    """Treat it as immutable: its tables are cached, and threads share it."""

    origin: Origin | None = None
    """Where the graph is stored, if it is. Only this is pickled, and a worker loads it once."""

    @classmethod
    def of(cls, graph: Graph) -> "IndexedGraph":
        if isinstance(graph, cls) and graph.origin:
            return graph
        return cls(*_fields_of(graph))

    def __reduce__(self) -> tuple[Any, ...]:
        return (stored_graph, (self.origin,)) if self.origin else (IndexedGraph, _fields_of(self))

    @property
    def nbytes(self) -> int:
        return 500 * (len(self.nodes) + len(self.edges))

    @cached_property
    def amounts(self) -> Amounts:
        costs = Counter(edge.cost for edge in self.edges)
        numbers = {*costs, *self.estimates.values()}
        total = sum((cost * n for cost, n in costs.items()), Decimal())
        largest = max(numbers, default=Decimal())
        return Amounts(decimal_places(numbers), largest, total, len(costs) <= 1)

    def adjacency(self, scale: int, reverse: bool = False) -> Adjacency:
        """Each node's successors, or its predecessors, with the cost in units of 1/`scale`."""
        with vars(self).setdefault("_lock", threading.Lock()):
            built: dict[tuple[int, bool], Adjacency] = vars(self).setdefault("_adjacencies", {})
            if (scale, reverse) not in built:
                built[scale, reverse] = self._list_neighbours(scale, reverse)
            return built[scale, reverse]

    def _list_neighbours(self, scale: int, reverse: bool) -> Adjacency:
        lists: Adjacency = {node: [] for node in self.nodes}
        for source, target, cost, two_way in self.edges:
            if reverse:
                source, target = target, source
            units = math.ceil(cost * scale)
            lists[source].append((target, units))
            if two_way and source != target:
                lists[target].append((source, units))
        return lists


def _fields_of(graph: Graph) -> tuple[Any, ...]:
    return tuple(getattr(graph, field.name) for field in fields(Graph))


_reading = threading.Lock()
_in_use: WeakValueDictionary[tuple[Origin, int], IndexedGraph] = WeakValueDictionary()
_latest: deque[IndexedGraph] = deque(maxlen=1)
"""Keeps a worker's graph alive from one search to the next."""


def stored_graph(origin: Origin) -> IndexedGraph:
    identity = origin, origin.store.modified(origin.key)
    graph = _in_use.get(identity)
    if graph is None:
        with _reading:  # Concurrent requests wait for a single load.
            if (graph := _in_use.get(identity)) is None:
                plain = from_document(origin.store.load("graph", origin.key))
                graph = IndexedGraph.of(plain.with_direction(origin.directed))
                graph.origin, _in_use[identity] = origin, graph
    _latest.append(graph)
    return graph
