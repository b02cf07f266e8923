"""Two runs of one problem under one set of controls."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import zip_longest

from searchscope.moment import Moment
from searchscope.runs import LiveRun
from searchscope.timeline import Timeline
from searchscope.view import View
from solver.errors import InputError
from solver.options import describe_setting
from solver.search import SEARCH_OPTIONS

PREFIX = "vs_"
"""An option with this prefix applies to the second run only."""


def split_sides(query: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    first = {name: text for name, text in query.items() if not name.startswith(PREFIX)}
    changes = {n.removeprefix(PREFIX): t for n, t in query.items() if n.startswith(PREFIX) and t}
    # Edits belong to one heuristic, so they do not follow the second run to another.
    shared = {n: t for n, t in first.items() if n != "estimates" or "heuristic" not in changes}
    return first, shared | changes


@contextmanager
def blaming_the_second() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(PREFIX + error.option, error.message) from None


def _taken(live: LiveRun) -> Iterator[str]:
    trace = live.run.trace
    return (live.run.problem.name(trace.states[node]) for node in trace.taken[1:].data)


def first_difference(first: LiveRun, second: LiveRun) -> int | None:
    """The first step at which two runs take different states, as far as both are known."""
    known = (second.key, second.finished, second.run.trace.steps)
    if known not in first.partings:
        pairs = (zip_longest if first.finished and second.finished else zip)(
            _taken(first), _taken(second)
        )
        first.partings[known] = next((n for n, (a, b) in enumerate(pairs, 1) if a != b), None)
    return first.partings[known]


class Comparison:
    template = "compare_frame.html"

    def __init__(self, first: LiveRun, second: LiveRun, view: View) -> None:
        lives = (first, second)
        unfinished = [live.run.trace.steps for live in lives if not live.finished]
        last = min(unfinished) if unfinished else max(live.run.trace.steps for live in lives)
        self.timeline = Timeline("step", min(view.step, last), last, bool(unfinished))
        self.view = View(step=self.timeline.at, speed=view.speed, present=view.present)
        self.sides = [Moment(live, replace(self.view, speed=View.speed)) for live in lives]
        a, b = (side.problem for side in self.sides)
        moved = a.settings().get("start") != b.settings().get("start")
        self.alike = moved or a.name(a.start) == b.name(b.start)
        """Whether they name states alike, so that their orders can be compared."""
        self.parting = first_difference(first, second) if self.alike else None
        self.progress = sum(live.progress or 0 for live in lives)

    def differences(self, side: Moment) -> str:
        """What sets a side apart, where its algorithm does not."""
        first, second = (
            {"algorithm": each.search.name, **each.problem.settings(), **asdict(each.search.rules)}
            for each in self.sides
        )
        own = first if side is self.sides[0] else second
        names = [name for name in own if first.get(name) != second.get(name)]
        if "algorithm" in names:
            return ""
        options = {option.name: option for option in (*side.problem.options, *SEARCH_OPTIONS)}
        return "".join(
            f", {describe_setting(options[name], own[name])}" for name in names if name in options
        )

    @property
    def key(self) -> Hashable | None:
        keys = tuple(side.key for side in self.sides)
        return keys if all(keys) else None
