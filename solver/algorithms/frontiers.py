"""The frontier decides which node is taken next, and so which algorithm this is."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any, Protocol

from solver.algorithms.base import Algorithm
from solver.algorithms.rules import Ties
from solver.recording import Node, Recorder


class Frontier(Protocol):
    def add(self, siblings: Sequence[Node], /) -> None: ...

    def take(self) -> Node: ...

    def in_order(self) -> Iterable[Node]:
        """The nodes, in the order in which they would be taken."""

    def __len__(self) -> int: ...


class Queue(deque[Node]):
    """Oldest first."""

    def add(self, siblings: Sequence[Node]) -> None:
        self.extend(siblings)

    def take(self) -> Node:
        return self.popleft()

    def in_order(self) -> Iterable[Node]:
        return self


class Stack(list[Node]):
    """Newest first. Siblings are pushed in reverse, so that the first of them is taken first."""

    def add(self, siblings: Sequence[Node]) -> None:
        self.extend(reversed(siblings))

    def take(self) -> Node:
        return self.pop()

    def in_order(self) -> Iterable[Node]:
        return reversed(self)


class PriorityQueue(list[tuple[int, Any, Node]]):
    """Least f first, in a binary heap of (f, tie-break, node).

    Nodes are numbered in order of age, so the oldest wins any tie that is left.
    """

    __slots__ = ("entry",)

    def __init__(self, search: Algorithm, recorder: Recorder) -> None:
        f, name = search.f, search.problem.name
        g, h, states = recorder.g, recorder.h, recorder.states
        self.entry: Callable[[Node], tuple[int, Any, Node]] = {
            Ties.LOW_H: lambda node: (f(g[node], h[node]), h[node], node),
            Ties.OLDEST: lambda node: (f(g[node], h[node]), 0, node),
            Ties.NEWEST: lambda node: (f(g[node], h[node]), -node, node),
            Ties.ALPHABETICAL: lambda node: (f(g[node], h[node]), name(states[node]), node),
        }[search.rules.ties]

    @property
    def least_f(self) -> int:
        return self[0][0]

    def add(self, siblings: Sequence[Node]) -> None:
        for node in siblings:
            heappush(self, self.entry(node))

    def take(self) -> Node:
        return heappop(self)[-1]

    def in_order(self) -> Iterable[Node]:
        return (node for _, _, node in sorted(self))
