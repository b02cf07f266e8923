"""What goes into a file: one run or two, a view of them, and a range of steps."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from searchscope.explorer.comparison import Comparison
from searchscope.explorer.frame import Frame, frame_of
from searchscope.explorer.host import Host
from searchscope.explorer.view import END, ViewOptions
from searchscope.exports.formats import FORMATS, LAST, ExportRequest
from solver import InputError
from solver.family import BaseRun
from solver.text.messages import Message, excerpt, listed, msg, sentences

LETTERS = "AB"


@dataclass(frozen=True)
class Span:
    runs: Sequence[BaseRun]
    """One run, or the two of a comparison."""
    view: ViewOptions
    host: Host
    places: range = range(0)
    """The steps, or else the parts or the moves: see `axis`."""

    @classmethod
    def of(cls, runs: Sequence[BaseRun], wanted: ExportRequest, host: Host) -> "Span":
        holds = FORMATS[wanted.format].holds
        span = cls(runs, ViewOptions() if holds == "table" else wanted.view, host)
        span._check()
        if holds == "picture":
            at = min(getattr(span.view, span.axis), span.final)
            return replace(span, places=range(at, at + 1))
        if span.axis == "part":
            return replace(span, places=span._parts(wanted))
        return replace(span, places=wanted.steps(span.final, of_replay=span.axis == "move"))

    def _check(self) -> None:
        for name in ("move", "part", "solution") if self.comparing else ():
            if getattr(self.view, name) is not None:
                why = msg("A comparison shows whole steps, with no replay, part or lit solution.")
                raise InputError(name, why)
        if self.view.move is not None and self.axis != "move":
            raise InputError("move", msg("This run has no solution to replay."))

    def _parts(self, wanted: ExportRequest) -> range:
        """Every part of the steps wanted. If an end was not given, as many whole steps as fit."""
        steps, most = wanted.steps(self.runs[0].trace.steps), FORMATS[wanted.format].most_steps

        def start_of(step: int) -> int:
            return bisect_left(range(self.final + 1), step, key=self._step_at)

        start, stop = start_of(steps.start), start_of(steps.stop)
        if stop - start > most and wanted.last is None:
            stop = start_of(self._step_at(start + most))
        elif stop - start > most and wanted.first is None:
            start = start_of(self._step_at(stop - most - 1) + 1)
        if not 0 < stop - start <= most:
            why = msg("These steps have more than the {most:,} parts that this format holds.")
            raise InputError(LAST.name, why.using(most=most))
        return range(start, stop)

    @property
    def comparing(self) -> bool:
        return len(self.runs) > 1

    @cached_property
    def axis(self) -> str:
        """What `places` counts: `step`, `part` or `move`."""
        return frame_of(self.runs[0], self.view, self.host).timeline.axis

    @cached_property
    def final(self) -> int:
        return max(frame.timeline.last for frame in self.at(END))

    def at(self, place: int) -> list[Frame]:
        """The frame of each run. One that has ended stays at its last step."""
        change: dict[str, Any] = {self.axis: place}
        return [frame_of(run, replace(self.view, **change), self.host) for run in self.runs]

    def _step_at(self, place: int) -> int:
        return max(frame.view.step for frame in self.at(place))

    def __iter__(self) -> Iterator[list[Frame]]:
        return map(self.at, self.places)

    def side(self, index: int) -> "Span":
        """One run alone, as far as it goes."""
        run, places = self.runs[index], self.places
        end = run.trace.steps
        own = range(min(places.start, end), min(places.stop, end + 1)) if self.comparing else places
        return replace(self, runs=[run], places=own)

    def counted(self, place: int) -> int:
        """The number that `first` and `last` give to a place: its move, or else its step."""
        return place if self.axis == "move" else self._step_at(place)

    @property
    def first(self) -> int:
        return self.counted(self.places[0])

    @property
    def last(self) -> int:
        return self.counted(self.places[-1])

    @cached_property
    def titles(self) -> list[Message]:
        """The title of each run. In a comparison it has the settings that set the run apart."""
        if not self.comparing:
            return [self.title]
        first, second = self.runs
        both = Comparison(first, second, ViewOptions(), self.host)
        return [
            msg("{letter}: {title}", letter=letter).using(
                title=listed(
                    [side.search.title, *(excerpt(str(d), 48) for d in both.differences(side))]
                )
            )
            for letter, side in zip(LETTERS, both.sides, strict=True)
        ]

    @cached_property
    def title(self) -> Message:
        names = [each.search.title if self.comparing else each.heading for each in self.at(0)]
        both = msg("{first} against {second}", first=names[0], second=names[-1])
        title = msg("{problem}: {algorithm}", problem=self.runs[0].problem.title)
        return title.using(algorithm=both if self.comparing else names[0])

    def position(self, frame: Frame, part: Message | None = None) -> Message:
        timeline = frame.timeline
        if timeline.axis == "move":
            return msg("Move {at} of {last}", at=timeline.at, last=timeline.last)
        step = msg("Step {at} of {last}", at=frame.view.step, last=frame.last_step)
        return listed([step, part]) if part else step

    @cached_property
    def is_whole(self) -> bool:
        abridged = self.axis != "move" and any(r.total_steps > r.trace.steps for r in self.runs)
        return len(self.places) == self.final + 1 and not abridged

    @cached_property
    def statement(self) -> Message:
        first, last = self.first, self.last
        if self.axis == "move":
            moves = msg("The solution: moves {first:,} to {last:,} of {moves:,}.")
            return moves.using(first=first, last=last, moves=self.final)
        if self.is_whole:
            return msg("The whole run: steps 0 to {last:,}.", last=last)
        longest = max(self.runs, key=lambda run: run.total_steps)
        part = msg("Part of the run: steps {first:,} to {last:,} of {steps:,}.")
        part = part.using(first=first, last=last, steps=longest.total_steps)
        return sentences(part, longest.trace.abridgement)
