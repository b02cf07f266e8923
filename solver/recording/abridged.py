"""The trace of a search that is too long to record: its first steps, and totals for each round."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver.problem import Path
from solver.recording.trace import Limit, Totals, Trace
from solver.text.messages import msg


class RoundSummary(NamedTuple):
    bound: int
    steps: int = 0
    expanded: int = 0
    generated: int = 0
    max_frontier: int = 1


@dataclass
class Overview:
    rounds: list[RoundSummary] = field(default_factory=list)
    path: list[Any] = field(default_factory=list)
    """The states from the start to the goal, once it is found. Every move costs 1."""
    waiting: int = 1

    @property
    def steps(self) -> int:
        return sum(each.steps for each in self.rounds)


class AbridgedTrace(Trace):
    def __init__(
        self, first_steps: Trace, overview: Overview, stopped_by: Limit | None, seconds: float
    ) -> None:
        vars(self).update(vars(first_steps))
        self.overview, self.stopped_by, self.seconds = overview, stopped_by, seconds
        self.abridgement = msg(
            "Too long to record: the first {kept:,} of {steps:,} steps are kept, "
            "with a summary of each round.",
            kept=self.steps,
            steps=overview.steps,
        )
        bounds, _, expanded, generated, peaks = zip(*overview.rounds, strict=True)
        counts = sum(expanded), sum(generated), max(peaks)
        self.totals, self.bounds = Totals(overview.steps, *counts, overview.waiting), list(bounds)
        rounds = [each._asdict() for each in overview.rounds]
        self.extra_results = {"recorded_steps": self.steps, "rounds": rounds}

    def solution_paths(self) -> Iterator[Path]:
        if states := self.overview.path:
            yield Path(states, list(range(len(states))))
