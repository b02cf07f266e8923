"""Breadth-first and depth-first search: the same loop, with a queue or with a stack."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from solver.algorithms.base import Algorithm, Promise, fewest_moves_promise
from solver.algorithms.frontiers import Frontier, Queue, Stack
from solver.problem import Soundness
from solver.recording.recorder import Recorder
from solver.text.messages import msg


class BreadthFirst(Algorithm):
    name, title, position = "bfs", msg("Breadth-first"), 1
    take_line = msg("take the oldest node (a queue)")
    why_taken = msg("it had waited longest in the queue")
    defaults: ClassVar[Mapping[str, Any]] = {"goal_test": "generate"}

    def frontier(self, recorder: Recorder) -> Frontier:
        return Queue()

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        return fewest_moves_promise(self)


class DepthFirst(Algorithm):
    name, title, position = "dfs", msg("Depth-first"), 2
    take_line = msg("take the top node (a stack)")
    why_taken = msg("it was on top of the stack")
    defaults: ClassVar[Mapping[str, Any]] = {"repeats": "closed"}
    backtracks = True

    def frontier(self, recorder: Recorder) -> Frontier:
        return Stack()
