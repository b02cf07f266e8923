"""The replay of a student's own search, beside the reference. It shows only what was observed.

Step 0 is before the first request for successors, and the last step is what the code returned.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from searchscope.explorer.host import Host
from searchscope.explorer.paths.frame import PathFrame
from searchscope.explorer.view import Timeline, ViewOptions
from searchscope.scenes.base import Focus, LegendEntry, Picture
from solver import Run
from solver.own_search.faults import where
from solver.own_search.guard import Place
from solver.own_search.observation import Observation
from solver.problem import Path
from solver.text.messages import Message, counted, excerpt, listed, msg, sentences

MAX_NAME_LENGTH, MAX_SPELT, MAX_LISTED = 28, 20, 44
"""In characters: a name, a path that is spelt out, and a list of successors."""
TABLE_CHARACTERS = 58
"""About how many characters of names fit in a row of the table."""


@dataclass(frozen=True)
class Replay:
    reference: Run
    seen: Observation
    difference: int | None
    """The step at which the order first goes wrong."""
    better: Path | None
    """A path that would have been right, if the code's answer was not."""

    @property
    def last_step(self) -> int:
        return len(self.seen.order) + 1

    @property
    def opening_step(self) -> int:
        return self.difference or self.last_step

    @cached_property
    def parents(self) -> dict[Any, Any]:
        """In a tree there is one path to a state, so the requests do show it."""
        problem = self.reference.problem
        asked = dict.fromkeys(self.seen.order if problem.is_tree else ())
        return {child: state for state in asked for child, _ in problem.moves(state)}


class Column(NamedTuple):
    step: int
    yours: str
    theirs: str


class ReplayFrame:
    """It has the members that the playback controls need of a `Frame`."""

    def __init__(self, replay: Replay, step: int, host: Host) -> None:
        self.replay, self.seen, self.host = replay, replay.seen, host
        self.search, self.problem = replay.reference.search, replay.reference.problem
        self.scene, self.last_step = host.scene(self.problem), replay.last_step
        self.timeline = Timeline.towards("step", step, self.last_step, False)
        self.view = ViewOptions(step=self.timeline.at)
        self.requests = self.seen.order[: self.timeline.at]
        self.path = self.seen.path if self.timeline.ended else None

    def charts(self) -> list[Any]:
        return []

    @property
    def place(self) -> Place | None:
        if self.timeline.ended:
            return self.seen.fault.place if self.seen.fault else self.seen.returned_at
        return self.seen.asked_at(len(self.requests) - 1) if self.requests else None

    def _label(self, state: Any) -> str:
        return excerpt(self.problem.label(state), MAX_NAME_LENGTH)

    def sentence(self) -> Message:
        line = where(self.place)
        if self.timeline.ended:
            if self.seen.fault:
                return msg("Your code ended at {where}, with no usable answer.", where=line)
            told = msg("At {where}, your code returned: **{answer}**.", where=line)
            return told.using(answer=self.answer(self.seen.path))
        if not self.requests:
            return msg("We see which states your code asks about, and not its frontier.")
        state, show = self.requests[-1], self.problem.show
        asked = msg("At {where}, your code asked for the successors of **{state}**.", where=line)
        moves = [f"{self._label(to)} ({show(cost)})" for to, cost in self.problem.moves(state)]
        fitting = max(1, bisect([*accumulate(map(len, moves))], MAX_LISTED))
        more = [msg("and {n:,} more", n=len(moves) - fitting)] if moves[fitting:] else []
        named = [*moves[:fitting], *more]
        given = msg("It was given {moves}.", moves=listed(named)) if moves else msg("It has none.")
        return sentences(asked.using(state=excerpt(self.problem.label(state))), given)

    def answer(self, path: Path | None) -> Message | str:
        if not path:
            return msg("no path")
        if len(spelt := " ".join(map(self._label, path.states[:MAX_SPELT]))) <= MAX_SPELT:
            return spelt
        told = counted("{n:,} move, cost {cost}", "{n:,} moves, cost {cost}", path.moves)
        return told.using(cost=self.problem.show(path.cost))

    def _focus(self) -> Focus:
        length = self.scene.trail_length
        if self.path:
            focus = Focus.of_path(self.path, self.path.moves, length)
            return replace(focus, solved=not self.replay.better)
        trail = [self.requests[-1] if self.requests else self.problem.start]
        while trail[-1] in self.replay.parents:
            trail.append(self.replay.parents[trail[-1]])
        return Focus(trail[::-1], range(len(trail)), len(trail) - 1)

    @property
    def _shown_better(self) -> Path | None:
        return self.replay.better if self.timeline.ended and self.scene.shows_cheaper_path else None

    def picture(self) -> Picture:
        problem = self.problem
        shows_h = self.search.informed and any(map(problem.estimate, problem.all_states() or ()))
        focus = replace(self._focus(), cheaper=self._shown_better)
        return self.scene.close_up.draw(replace(focus, requests=self.requests, shows_h=shows_h))

    def legend(self) -> Sequence[LegendEntry]:
        """We cannot tell a state on the code's frontier from one that it has not reached."""
        entries = [
            entry._replace(title=msg("not expanded")) if entry.symbol == "unreached" else entry
            for entry in self.scene.legend(replaying=False)
            if entry.symbol != "frontier"
        ]
        if better := self._shown_better:
            entries.append(LegendEntry("missed", msg("better: {path}", path=self.answer(better))))
        return entries

    @cached_property
    def reference(self) -> PathFrame:
        """The reference after as many expansions, or at its end."""
        run, count = self.replay.reference, len(self.requests)
        steps = [0, *run.trace.expansions[:count].tolist()]
        step = run.trace.steps if self.timeline.ended or count >= len(steps) else steps[count]
        return PathFrame(run, ViewOptions(step=step), self.host)

    def columns(self) -> list[Column]:
        """The two orders, around this step."""
        trace, order = self.replay.reference.trace, self.seen.order
        longest = max(len(order), len(trace.expansions))
        at = min(self.timeline.at, longest)

        def column(step: int) -> Column:
            nodes = trace.taken[trace.expansions[step - 1 : step]]
            theirs = [self._label(trace.states[node]) for node in nodes]
            return Column(step, "".join(map(self._label, order[step - 1 : step])), "".join(theirs))

        nearest = sorted(
            range(max(1, at - 12), min(longest, at + 12) + 1), key=lambda s: abs(s - at)
        )
        columns, room = [], TABLE_CHARACTERS - MAX_SPELT // 2
        for each in map(column, nearest):
            room -= max(len(each.yours), len(each.theirs), len(str(each.step))) + 3
            if room < 0:
                break
            columns.append(each)
        return sorted(columns)
