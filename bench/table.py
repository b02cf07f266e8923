"""The table of results, and its place in the manual."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

BEGIN, END = "<!-- make bench: begin -->", "<!-- make bench: end -->"
HEADING = (
    "| Work | Searchscope | Against | Its figure | Measured | Goal | Holds |\n" + "|---" * 7 + "|"
)


class Goal(NamedTuple):
    bound: Literal["at least", "at most", "under"]
    value: float

    def holds(self, measured: float) -> bool:
        if measured == self.value:
            return self.bound != "under"
        return (measured > self.value) == (self.bound == "at least")


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    against: str = ""
    theirs: str = ""
    measured: float | None = None
    unit: str = ""
    goal: Goal | None = None

    def __str__(self) -> str:
        measured = goal = holds = ""
        if self.measured is not None:
            measured = figure(self.measured) + self.unit
            if self.goal:
                goal = f"{self.goal.bound} {self.goal.value:g}{self.unit}"
                holds = "yes" if self.goal.holds(self.measured) else "**no**"
        cells = (self.work, self.ours, self.against, self.theirs, measured, goal, holds)
        return f"| {' | '.join(cells)} |"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1000)} ms"


def size(count: float) -> str:
    return f"{figure(count / 1e6)} MB" if count >= 1e6 else f"{figure(count / 1000)} kB"


def time_ratio(work: str, ours: float, against: str, theirs: float, most: float) -> Row:
    times = duration(ours), against, duration(theirs)
    return Row(work, *times, ours / theirs, "× the time", Goal("at most", most))


def with_table(page: str, machine: str, rows: Iterable[Row]) -> str:
    """The page, with whatever stood between its markers replaced."""
    before, after = page[: page.index(BEGIN)], page[page.index(END) :]
    return "\n".join([before + BEGIN, "", machine, "", HEADING, *map(str, rows), "", after])
