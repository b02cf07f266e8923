"""What a test of a student's search found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path as FilePath
from typing import Any

from solver.own_search.faults import Fault
from solver.own_search.observation import Observation
from solver.problem import Path
from solver.text.messages import Message, counted, msg, sentences


@dataclass(frozen=True)
class Failure:
    text: str
    """The graph, in the typed format."""
    nodes: int
    fault: Fault
    seen: Observation
    resembles: Sequence[str] = ()
    """Keys of `mistakes.MISTAKES`."""
    diagnosis: Message | None = None
    request: int | None = None
    """For a wrong order, the first request that departs from it, counted from 0."""
    best: Path | None = None
    """A path that would have been right, if the answer was not."""
    scale: int = 1
    """The units of the paths' costs."""

    @property
    def reason(self) -> Message:
        return sentences(self.fault.why, self.diagnosis)

    def result(self) -> dict[str, Any]:
        place, path = self.fault.place, self.seen.path
        return {
            "kind": str(self.fault.kind),
            "text": self.text,
            "nodes": self.nodes,
            "reason": str(self.reason),
            "resembles": list(self.resembles),
            "file": place and FilePath(place.file).name,
            "line": place and place.line,
            "order": self.seen.order,
            "path": path and path.states,
        }


@dataclass(frozen=True, repr=False)
class Report:
    tried: int
    """The graphs that were judged, not counting those made while shrinking."""
    largest: int = 0
    failure: Failure | None = None
    notes: Sequence[Message] = ()
    inconsistent: Failure | None = None
    """Where A* that was asked to cope only with consistent estimates fails with others."""
    output: str = ""
    """What the code printed as it was loaded, and on the graph that is reported or a small one."""

    @property
    def correct(self) -> bool:
        return self.failure is None

    def __bool__(self) -> bool:
        return self.correct

    @property
    def reason(self) -> Message:
        if self.failure:
            wrong = counted(
                "**Wrong on this graph of {n} node.**",
                "**Wrong on this graph of {n} nodes.**",
                self.failure.nodes,
            )
            return sentences(wrong, self.failure.reason)
        passed = counted(
            "**Passed** on {n:,} graph, of up to {largest} nodes.",
            "**Passed** on {n:,} graphs, of up to {largest} nodes.",
            self.tried,
        )
        no_proof = msg("That is no proof: your code could still fail on some other graph.")
        return sentences(passed.using(largest=self.largest), no_proof)

    def result(self) -> dict[str, Any]:
        """As `searchscope test --json` prints it."""
        failures = {"failure": self.failure, "inconsistent": self.inconsistent}
        return {
            "correct": self.correct,
            "tried": self.tried,
            "reason": str(self.reason),
            "notes": [str(note) for note in self.notes],
            **{name: failure.result() for name, failure in failures.items() if failure},
            "output": self.output,
        }

    def _lines(self) -> Iterator[object]:
        yield self.reason
        yield from self.notes
        if shown := self.failure or self.inconsistent:
            yield from ("", *(f"    {line}" for line in shown.text.splitlines()), "")
            order, path = shown.seen.order, shown.seen.path
            names = " ".join(order[:30]) + (" …" if order[30:] else "")
            if order:
                yield msg("Your code expanded: {states}", states=names)
            if path:
                yield msg("It returned: {states}", states=" ".join(path.states))
            if shown.best:
                yield msg("A right path: {states}", states=" ".join(shown.best.states))

    def __repr__(self) -> str:
        """The whole report, since a notebook's cell shows this."""
        return "\n".join(map(str, self._lines()))
