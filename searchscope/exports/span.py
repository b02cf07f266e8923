"""The steps of a run that go into a file."""

from collections.abc import Iterator
from typing import NamedTuple

from searchscope.explorer.frame import Frame, frame_of
from searchscope.explorer.host import Host
from searchscope.explorer.view import ViewOptions
from solver.family import BaseRun
from solver.text.messages import Message, msg, sentences


class Span(NamedTuple):
    run: BaseRun
    steps: range
    host: Host

    def frames(self) -> Iterator[Frame]:
        return (frame_of(self.run, ViewOptions(step), self.host) for step in self.steps)

    @property
    def title(self) -> Message:
        run = self.run
        title = msg("{problem}: {algorithm}", problem=run.problem.title)
        return title.using(algorithm=run.search.full_title)

    @property
    def is_whole(self) -> bool:
        return len(self.steps) == self.run.total_steps + 1

    @property
    def statement(self) -> Message:
        run = self.run
        if self.is_whole:
            return msg("The whole run: steps 0 to {last:,}.", last=self.steps[-1])
        part = msg(
            "Part of the run: steps {first:,} to {last:,} of {steps:,}.",
            first=self.steps[0],
            last=self.steps[-1],
            steps=run.total_steps,
        )
        return sentences(part, run.trace.abridgement)
