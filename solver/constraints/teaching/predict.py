"""Predicting a constraint search: the questions that its steps raise."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solver.constraints.algorithms.ordering import ruled_out
from solver.constraints.domains import size, values_in
from solver.constraints.log import ASSIGNMENTS, NONE, Event
from solver.constraints.network import Arc
from solver.constraints.rules import Inference, ValueOrder, VariableOrder
from solver.constraints.run import ConstraintRun
from solver.constraints.step import Removal, Step


class Ask(StrEnum):
    """Each value is the letter that begins such an answer in an address."""

    VARIABLE = "n"
    """Which variable is next. The listed order leaves nothing to ask."""
    VALUE = "v"
    """Which value is the least constraining."""
    CLASHES = "c"
    """With no inference, which values of the next variable are illegal."""
    REMOVALS = "r"
    RETURN = "b"
    """After a dead end, which variable gets another value."""


class Choice(NamedTuple):
    """A variable, or one of its values. With neither, it is the end of the search."""

    variable: int = NONE
    value: int = NONE


class _Posed(Step):
    """A step before its inference: any assignment is made, and nothing is removed yet."""

    def __init__(self, step: Step) -> None:
        super().__init__(step.search, step.trace, step.number)
        event = Event.ASSIGN if self.event in ASSIGNMENTS else self.event
        self.record = self.record._replace(event=event, removals=range(0), revisions=range(0))
        self.chain[-1], self.event, self._arc = self.record, event, step.last_arc

    @property
    def last_arc(self) -> Arc | None:
        return self._arc


@dataclass(frozen=True)
class Question:
    ask: Ask
    step: Step
    """The step that holds the answer."""
    dead_end: Step | None = None
    """The one that the search returns from."""

    @property
    def answered_at(self) -> int:
        return self.step.number

    @property
    def takes_many(self) -> bool:
        return self.ask in (Ask.CLASHES, Ask.REMOVALS)

    @cached_property
    def posed(self) -> Step:
        """The step as it is drawn, with no answer in it."""
        step = self.step
        if self.dead_end:
            return self.dead_end
        if self.ask is Ask.VARIABLE:
            return step.before
        if self.ask is Ask.REMOVALS:
            posed: Step = _Posed(step)
        else:
            posed = Step(step.search, step.trace, step.before.number)
            posed.variable = step.variable
        if self.takes_many:
            posed.legal = posed.domains  # Or the picture would mark the values that clash.
        return posed

    @cached_property
    def harms(self) -> dict[int, int]:
        """For each legal value of the step's variable, how many values it would rule out."""
        variable, before = self.step.variable, self.step.before
        return {
            value: ruled_out(before.network, variable, value, before.legal, before.assignment)
            for value in values_in(before.legal[variable])
        }

    @cached_property
    def choices(self) -> list[Choice]:
        """In the listed order, or for a return, in the order of the assignments."""
        step, posed = self.step, self.posed
        if self.ask is Ask.RETURN:
            return [*(Choice(record.variable) for record in posed.path), Choice()]
        if self.ask is Ask.VALUE:
            tried = tried_before(step)
            return [Choice(step.variable, value) for value in self.harms if value not in tried]
        variables = [variable for variable, value in enumerate(posed.assignment) if value is None]
        if self.ask is Ask.VARIABLE:
            return [*map(Choice, variables)]
        if self.ask is Ask.CLASHES:
            variables = [step.variable]
        elif arc := step.last_arc:
            # Both ends are offered, since a common slip is to narrow the wrong one.
            variables = sorted(arc.relation.scope)
        return [Choice(each, v) for each in variables for v in values_in(posed.domains[each])]

    @cached_property
    def removals(self) -> list[Removal]:
        step = self.step
        return step.before.clashes(step.variable) if self.ask is Ask.CLASHES else step.removals

    @cached_property
    def solution(self) -> frozenset[Choice]:
        step = self.step
        if self.takes_many:
            return frozenset(
                Choice(arc.variable, value)
                for arc, values in self.removals
                for value in values_in(values)
            )
        if self.ask is Ask.RETURN and step.event not in ASSIGNMENTS:
            return frozenset([Choice()])
        return frozenset([Choice(step.variable, step.value if self.ask is Ask.VALUE else NONE)])


def tried_before(step: Step) -> list[int]:
    """The values that an assignment's variable had earlier, since the variable was chosen."""
    before = step.before
    values = list(values_in(before.legal[step.variable]))
    if step.search.rules.values is ValueOrder.LCV:
        values.sort(key=Question(Ask.VALUE, step).harms.__getitem__)
    return values[: values.index(step.value)]


def _asks_at(step: Step) -> Iterator[Ask]:
    if step.event in (Event.RESTRICT, Event.PROPAGATE, Event.REVISE):
        yield Ask.REMOVALS
        return
    rules, before = step.search.rules, step.before
    infers, unassigned = rules.inference is not Inference.NONE, before.assignment.count(None)
    if before.number == step.number - 1:  # The variable has just been chosen.
        if rules.variables is not VariableOrder.LISTED:
            yield from [Ask.VARIABLE] * (unassigned > 1)
        elif before.path and not infers:
            yield Ask.CLASHES
    if step.event not in ASSIGNMENTS:
        return
    legal = before.legal[step.variable]
    if rules.values is ValueOrder.LCV and size(legal) - len(tried_before(step)) > 1:
        yield Ask.VALUE
    if infers and unassigned > 1:
        yield Ask.REMOVALS


def _return_from(run: ConstraintRun, dead_end: int) -> Question | None:
    """None if the trace stops before it is known where the search goes on."""
    trace, number = run.trace, dead_end
    while number < trace.steps:
        number += 1
        if trace.record(number).event is not Event.BACKTRACK:
            break
    record = trace.record(number)
    is_over = run.finished and not trace.stopped_by
    if number > dead_end and (record.event in ASSIGNMENTS or is_over):
        return Question(Ask.RETURN, run.step(number), run.step(dead_end))
    return None


def questions_after(run: ConstraintRun, first: int) -> Iterator[Question]:
    """Those that the steps after this one answer, in order."""
    trace = run.trace
    for number in range(first + 1, trace.steps + 1):
        follows_a_dead_end = trace.record(number - 1).event in (Event.REFUTED, Event.DEAD_END)
        if follows_a_dead_end and (question := _return_from(run, number - 1)):
            yield question
        if trace.record(number).event is not Event.BACKTRACK:
            step = run.step(number)
            yield from (Question(ask, step) for ask in _asks_at(step))
