"""Two runs of one problem under one set of controls."""

from collections.abc import Hashable, Iterator
from dataclasses import asdict, replace
from functools import cached_property
from itertools import zip_longest

from searchscope.explorer.paths.frame import Frame
from searchscope.explorer.timeline import Timeline
from searchscope.explorer.view import ViewOptions
from searchscope.runtime.runs import LiveRun
from solver.algorithms import Algorithm
from solver.options import describe_setting
from solver.path_search import SEARCH_OPTIONS, rules_in_force
from solver.text.messages import Message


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


def _settings(search: Algorithm) -> dict[str, object]:
    settings = search.problem.settings() | asdict(search.rules)
    # What an algorithm has no use for differs from any value that the other one does use.
    return settings | {name: None for name in ("heuristic", "weight") if search.ignores(name)}


def _unusual(search: Algorithm) -> set[str]:
    """The problem's settings, and the rules that are not the algorithm's own."""
    usual = asdict(rules_in_force(type(search), {}, search.problem.is_tree))
    rules = {
        name for name, value in asdict(search.rules).items() if value not in (usual[name], None)
    }
    return {*search.problem.settings(), *rules, "weight"}


class Comparison:
    template = "compare_frame.html"

    def __init__(self, first: LiveRun, second: LiveRun, view: ViewOptions) -> None:
        lives = (first, second)
        unfinished = [live.run.trace.steps for live in lives if not live.finished]
        last = min(unfinished) if unfinished else max(live.run.trace.steps for live in lives)
        self.timeline = Timeline.towards("step", view.step, last, bool(unfinished))
        self.view = ViewOptions(step=self.timeline.at, speed=view.speed, present=view.present)
        self.sides = [Frame(live, replace(self.view, speed=ViewOptions.speed)) for live in lives]
        self.progress = sum(live.progress or 0 for live in lives)

    @cached_property
    def alike(self) -> bool:
        """Whether they name states alike, so that their orders can be compared."""
        a, b = (side.problem for side in self.sides)
        moved = a.settings().get("start") != b.settings().get("start")
        return moved or a.name(a.start) == b.name(b.start)

    @property
    def parting(self) -> int | None:
        return first_difference(self.sides[0].live, self.sides[1].live) if self.alike else None

    def seen_from(self, view: ViewOptions) -> "Comparison":
        return Comparison(self.sides[0].live, self.sides[1].live, view)

    def differences(self, side: Frame) -> list[Message]:
        """The settings that set a side apart, beyond what its algorithm does anyway."""
        own = side.search
        other = self.sides[side is self.sides[0]].search
        mine, theirs = _settings(own), _settings(other)
        unusual = _unusual(own) | _unusual(other)
        return [
            describe_setting(option, mine.get(option.name))
            for option in (*own.problem.options, *SEARCH_OPTIONS)
            if mine.get(option.name) != theirs.get(option.name)
            and option.name in unusual
            and (own.name == other.name or not own.ignores(option.name))
        ]

    @property
    def key(self) -> Hashable | None:
        keys = tuple(side.key for side in self.sides)
        return (*keys, self.timeline) if all(keys) else None
