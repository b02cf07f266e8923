"""The steps of a run that go into a file."""

from collections.abc import Iterator
from dataclasses import dataclass

from searchscope.explorer.paths.frame import Frame
from searchscope.explorer.view import ViewOptions
from searchscope.runtime.runs import LiveRun
from solver.text.messages import Message, msg, sentences


@dataclass(frozen=True)
class Span:
    live: LiveRun
    steps: range

    def frames(self) -> Iterator[Frame]:
        return (Frame(self.live, ViewOptions(step)) for step in self.steps)

    @property
    def title(self) -> Message:
        run = self.live.run
        return msg("{problem}: {algorithm}", problem=run.problem.title, algorithm=run.search.title)

    @property
    def is_whole(self) -> bool:
        return len(self.steps) == self.live.run.recording.steps + 1

    @property
    def statement(self) -> Message:
        """Which steps these are."""
        run = self.live.run
        if self.is_whole:
            return msg("The whole run: steps 0 to {last:,}.", last=self.steps[-1])
        part = msg(
            "Part of the run: steps {first:,} to {last:,} of {steps:,}.",
            first=self.steps[0],
            last=self.steps[-1],
            steps=run.recording.steps,
        )
        return sentences(part, run.abridgement)
