"""Predicting a constraint search: how the answers are written, and how each one fared."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.algorithms.min_conflicts import MinConflicts
from solver.constraints.algorithms.ordering import degree
from solver.constraints.domains import Domain, only, size, values_in
from solver.constraints.rules import VariableOrder
from solver.constraints.run import ConstraintRun
from solver.constraints.step import Step
from solver.constraints.teaching.predict import Ask, Choice, Question, questions_after
from solver.constraints.teaching.table import keeps_arcs_consistent, revised_to_the_end
from solver.errors import InputError
from solver.text.messages import msg

MAX_VARIABLES, MAX_VALUES, MAX_CONSTRAINTS = 20, 16, 400
MAX_COMBINATIONS = 500_000
"""Over all arcs. Marking an answer may have to revise them again."""

Mark = Literal["right", "tie", "wrong"]
"""A `tie` is as good by the heuristic, but is listed later."""


class Answer(NamedTuple):
    question: Question
    text: str
    mark: Mark
    picked: frozenset[Choice] | None
    """None if the student asked to be shown."""


@dataclass
class Practice:
    step: int
    """The step that it has got to."""
    answers: list[Answer] = field(default_factory=list)
    question: Question | None = None

    def count(self, mark: Mark) -> int:
        return sum(answer.mark == mark for answer in self.answers)


def refuse_unless_predictable(search: ConstraintSearch) -> None:
    if isinstance(search, MinConflicts):
        why = msg(
            "Min-conflicts picks at random, so it has no next step to predict. "
            "Choose backtracking or AC-3."
        )
        raise InputError("algorithm", why)
    network = search.network
    if (
        len(network.variables) > MAX_VARIABLES
        or any(len(variable.values) > MAX_VALUES for variable in network.variables)
        or len(network.constraints) > MAX_CONSTRAINTS
    ):
        why = msg(
            "Predict takes up to {variables} variables, {values} values for each, "
            "and {constraints} constraints. Choose a smaller problem."
        )
        limits = {"variables": MAX_VARIABLES, "values": MAX_VALUES, "constraints": MAX_CONSTRAINTS}
        raise InputError("problem", why.using(**limits))
    combinations = sum(arc.combinations for arc in network.arcs)
    if keeps_arcs_consistent(search) and combinations > MAX_COMBINATIONS:
        why = msg(
            "These arcs have {count:,} combinations of values, and Predict takes up to {most:,}. "
            "Choose backtracking with forward checking."
        )
        raise InputError("problem", why.using(count=combinations, most=MAX_COMBINATIONS))


def practise(run: ConstraintRun, step: int, answers: Sequence[str], questions: int) -> Practice:
    """Ask about the steps after this one, until the answers or the questions run out."""
    refuse_unless_predictable(run.search)
    practice = Practice(min(step, run.trace.steps))
    for question in questions_after(run, practice.step):
        answered = len(practice.answers)
        if answered == questions:
            break
        practice.step = question.answered_at
        if answered == len(answers):
            practice.question = question
            break
        practice.answers.append(judge(question, answers[answered]))
    else:
        practice.step = run.trace.steps
    return practice


def write_answer(question: Question, *picked: Choice) -> str:
    """The question's letter, and in hexadecimal, a bit for each choice that is picked."""
    return f"{question.ask}{sum(only(question.choices.index(choice)) for choice in picked):x}"


def judge(question: Question, text: str) -> Answer:
    """The letter alone asks to be shown the answer."""
    if text == question.ask:
        return Answer(question, text, "wrong", None)
    bits = int(text[1:], 16) if re.fullmatch(f"{question.ask}[0-9a-f]+", text) else None
    if (
        bits is None
        or bits >> len(question.choices)
        or not (question.takes_many or size(bits) == 1)
    ):
        raise InputError("answers", msg("These answers were given in a different search."))
    picked = frozenset(question.choices[place] for place in values_in(bits))
    return Answer(question, text, _mark(question, picked), picked)


def _mark(question: Question, picked: frozenset[Choice]) -> Mark:
    if picked == question.solution:
        return "right"
    if question.ask is Ask.REMOVALS:
        return "right" if _reaches_the_dead_end(question, picked) else "wrong"
    if question.ask not in (Ask.VARIABLE, Ask.VALUE):
        return "wrong"
    ranks = {_rank(question, choice) for choice in picked | question.solution}
    return "tie" if len(ranks) == 1 else "wrong"


def _rank(question: Question, choice: Choice) -> tuple[int, ...]:
    """What the heuristic compares."""
    if question.ask is Ask.VALUE:
        return (question.harms[choice.value],)
    before = question.step.before
    count = size(before.legal[choice.variable])
    if before.search.rules.variables is VariableOrder.MRV:
        return (count,)
    return count, degree(before.network, choice.variable, before.assignment)


def kept_in_any_order(step: Step) -> list[Domain]:
    """The values that the step's inference keeps, in whichever order it takes the arcs."""
    could_go_on = step.emptied and step.record.revisions and not step.last_arc
    return revised_to_the_end(step) if could_go_on else step.domains


def _reaches_the_dead_end(question: Question, picked: frozenset[Choice]) -> bool:
    """Inference may stop at the first empty domain, so what else goes depends on its order."""
    left = question.posed.domains.copy()
    for variable, value in picked:
        left[variable] -= only(value)
    if all(left) or not question.step.emptied:
        return False
    kept = kept_in_any_order(question.step)
    return not any(kept[variable] & only(value) for variable, value in picked)
