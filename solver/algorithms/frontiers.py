"""The frontier decides which node is taken next, and so which algorithm this is."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any, Protocol

from solver.recording.recorder import Node


class Frontier(Protocol):
    def add(self, siblings: Sequence[Node], /) -> None: ...

    def take(self) -> Node: ...

    def in_order(self) -> Iterable[Node]:
        """What is waiting, in the order it would be taken."""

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
    """Newest first, but of siblings the first."""

    def add(self, siblings: Sequence[Node]) -> None:
        self.extend(reversed(siblings))

    def take(self) -> Node:
        return self.pop()

    def in_order(self) -> Iterable[Node]:
        return reversed(self)


Entry = tuple[int, Any, Node]
"""Priority, tie-break, node. The node settles what is left, so states are never compared."""


class PriorityQueue(list[Entry]):
    """Least priority first."""

    __slots__ = ("entry",)

    def __init__(self, entry: Callable[[Node], Entry]) -> None:
        self.entry = entry

    def add(self, siblings: Sequence[Node]) -> None:
        for node in siblings:
            heappush(self, self.entry(node))

    def take(self) -> Node:
        return heappop(self)[-1]

    def in_order(self) -> Iterable[Node]:
        return (node for _, _, node in sorted(self))
