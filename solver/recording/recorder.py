"""The log that a search writes: one byte an event, and one row for each node that it keeps."""

from array import array
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from solver.recording.events import Event

Node = int
"""A node is its row in the recorder's columns."""

NO_PARENT = -1


class Solution(NamedTuple):
    step: int
    node: Node
    from_goal: Node | None = None
    """Where two searches met: the same state as `node`, reached backward from a goal."""


class Round(NamedTuple):
    root: Node
    bound: int


class Recorder:
    def __init__(self) -> None:
        self.states: list[Any] = []
        self.parent = array("i")
        self.depth = array("i")
        self.g = array("q")
        self.h = array("q")
        self.events = bytearray()
        self.taken = array("i")
        self.solutions: list[Solution] = []
        self.rounds: list[Round] = []
        self.meetings: list[Solution] = []
        self.backward = array("i")
        """The nodes that were reached from a goal."""
        self.list_frontier: Callable[[], Iterable[Node]] = tuple
        """Lists the frontier, in the order in which it would be taken."""

    def add(self, event: Event, state: Any, parent: Node, depth: int, g: int, h: int) -> Node:
        self.events.append(event)
        self.parent.append(parent)
        self.depth.append(depth)
        self.g.append(g)
        self.h.append(h)
        self.states.append(state)
        return len(self.states) - 1

    def add_solution(self, node: Node) -> None:
        self.solutions.append(Solution(len(self.taken), node))
