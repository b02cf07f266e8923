"""What is kept of a search that is too long to record."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

RECORDED_STEPS = 1_000
"""How many of its first steps are recorded all the same."""


@dataclass
class RoundSummary:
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


Unrecorded = Callable[[int | None, Overview], Iterator[None]]
"""A search that takes at most so many steps, and pauses now and then with the overview current."""
