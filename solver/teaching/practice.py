"""Predicting a stretch of a run: the questions, the picks made, and how each one fared."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from solver.analysis.step import Step
from solver.errors import InputError
from solver.recording import DISCARDS, Node
from solver.run import Run
from solver.teaching.picks import why_not
from solver.text.messages import Message, msg

MAX_CHOICES = 40
MAX_STRETCH_STEPS = 300
"""A practice ends after this many steps, however few of them were questions."""

Mark = Literal["right", "tie", "wrong"]


class Question(Step):
    """A step that lists its frontier by name, so that nothing drawn from it shows the answer."""

    @cached_property
    def choices(self) -> list[Node]:
        """The head of the frontier, by name."""
        label, states = self.problem.label, self.trace.states
        return sorted(super().frontier(MAX_CHOICES), key=lambda node: (label(states[node]), node))

    def frontier(self, most: int) -> list[Node]:
        return self.choices

    @cached_property
    def live(self) -> list[Node]:
        return [node for node in self.choices if not self.is_stale(node)]

    @property
    def is_forced(self) -> bool:
        return len({self.trace.states[node] for node in self.live}) < 2


class Answer(NamedTuple):
    step: int
    """The step that was predicted."""
    picked: Node
    mark: Mark
    why: Message | None = None


@dataclass
class Practice:
    step: Question
    answers: list[Answer] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)
    """The steps since the last pick that left no choice."""
    asking: bool = False

    def count(self, mark: Mark) -> int:
        return sum(answer.mark == mark for answer in self.answers)


def practise(run: Run, step: int, picks: Sequence[Node], questions: int) -> Practice:
    """Replay from a step, using one pick at each choice, until picks or questions run out."""
    first = min(step, run.trace.steps)
    practice = Practice(Question(run.search, run.trace, first))
    for at in range(first, min(run.trace.steps, first + MAX_STRETCH_STEPS)):
        before, answered = practice.step, len(practice.answers)
        if answered == questions:
            break
        if run.trace.event(at + 1) in DISCARDS or before.is_forced:
            practice.passed.append(at + 1)
        elif answered == len(picks):
            practice.asking = True
            break
        else:
            practice.answers.append(_judge(before, picks[answered]))
            practice.passed.clear()
        practice.step = Question(run.search, run.trace, at + 1)
    return practice


def _judge(before: Question, picked: Node) -> Answer:
    """A student picks a state, so any copy of it counts as the copy that would be taken first."""
    trace, step = before.trace, before.number + 1
    if picked not in before.live:
        raise InputError("picks", msg("These picks were made in a different search."))
    copies = [node for node in before.live if trace.states[node] == trace.states[picked]]
    best = min(copies, key=lambda node: trace.taken_at[node])
    if best == trace.taken[step]:
        return Answer(step, best, "right")
    miss = why_not(before, best)
    return Answer(step, best, "tie" if miss.tied else "wrong", miss.why)
