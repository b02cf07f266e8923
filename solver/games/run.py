"""A game search with its trace and its verdict, and its result as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from solver.family import BaseRun
from solver.games.algorithms.base import GameSearch
from solver.games.algorithms.mcts import MonteCarlo
from solver.games.game import Game
from solver.games.recording.base import Event, GameTrace, Node, Step
from solver.games.recording.depth_first import DepthFirstTrace
from solver.games.recording.playouts import PlayoutTrace, SampledNode
from solver.games.values import as_json
from solver.games.verdict import Outcome, Verdict, judge
from solver.progress import Watcher
from solver.text.messages import Message


@dataclass(frozen=True, eq=False)
class GameRun(BaseRun):
    search: GameSearch
    trace: GameTrace
    verdict: Verdict

    @classmethod
    def of(cls, search: GameSearch, progress: Watcher | None = None) -> Self:
        trace: GameTrace
        if isinstance(search, MonteCarlo):
            trace = PlayoutTrace(search, progress)
        else:
            trace = DepthFirstTrace(search, progress)
        return cls(search, trace, judge(search, trace))

    @property
    def problem(self) -> Game[Any]:
        return self.search.problem

    @property
    def succeeded(self) -> bool:
        return self.verdict.outcome is not Outcome.STOPPED

    @property
    def warnings(self) -> list[Message]:
        return self.search.warnings

    @property
    def nbytes(self) -> int:
        return 10_000 + self.trace.nbytes + self.problem.nbytes

    def step(self, number: int) -> Step[Any]:
        """The tree as it stood after a step."""
        return self.trace.step(self.search, number)

    def choices(self) -> Iterator[str]:
        return (f"{each['event']} {each['node']}" for each in self.trace.events(self.search))

    def result(self) -> dict[str, Any]:
        trace, verdict, last = self.trace, self.verdict, self.step(self.trace.steps)
        result = {
            "algorithm": self.search.name,
            "outcome": verdict.outcome.value,
            "value": as_json(verdict.value),
            "move": next(iter(verdict.line), None),
            "line": list(verdict.line),
            "exact": verdict.outcome is Outcome.EXACT,
            "reason": str(verdict.reason),
            "warnings": [str(warning) for warning in self.warnings],
            "moves": [_move_as_json(child) for child in last.root.children],
            "steps": trace.steps,
            "visited": last.visited,
            "leaves": last.leaves,
            "seconds": round(trace.seconds, 6),
        }
        if self.problem.start_name:
            order, pruned = list(trace.names[: last.visited]), trace.pruned(self.search)
            result |= {"order": order, "evaluated": trace.evaluated(), "pruned": pruned}
        return result

    def steps(self) -> Iterator[dict[str, Any]]:
        yield {"step": 0, "event": Event.START.value, "node": self.problem.start_name}
        for number, event in enumerate(self.trace.events(self.search), 1):
            yield {"step": number, **event}


def _move_as_json(child: Node) -> dict[str, Any]:
    known = child.known
    return {
        "move": child.name,
        "value": known and as_json(known.value),
        "bound": known and known.bound.value,
        **({"visits": child.visits} if isinstance(child, SampledNode) else {}),
    }
