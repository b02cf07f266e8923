"""What Predict asks about a constraint search. None of it may give the next answer away."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from solver.constraints.domains import Domain, only
from solver.constraints.log import NONE, Event
from solver.constraints.network import Constraint
from solver.constraints.rules import Inference, VariableOrder
from solver.constraints.step import Step
from solver.constraints.teaching.predict import Ask, Choice, Question, tried_before
from solver.constraints.teaching.predict_marks import Answer, write_answer
from solver.constraints.writing import Writer
from solver.text.messages import Message, excerpt, listed, msg, sentences

_RULES = {
    Ask.VALUE: msg(
        "The least constraining value rules out the fewest legal values of unassigned neighbours. "
        "A tie goes to the first listed."
    ),
    Ask.CLASHES: msg("A value is illegal if it breaks a constraint with what is assigned."),
    Ask.RETURN: msg("The search goes back to the latest variable that has a legal value untried."),
}
_VARIABLE_RULES = {
    VariableOrder.MRV: msg("The fewest legal values come first, and then the order shown here."),
    VariableOrder.MRV_DEGREE: msg(
        "The fewest legal values come first, then the most unassigned neighbours, "
        "and then the order shown here."
    ),
}


class Button(NamedTuple):
    title: Message | str
    answer: str
    note: Message | None = None


class Tick(NamedTuple):
    title: str
    name: str
    place: int | None
    """Among the question's choices. A value that has gone has none, and only keeps its room."""


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def name_of(question: Question, choice: Choice) -> Message | str:
    if choice.variable == NONE:
        return msg("The search ends")
    if choice.value == NONE:
        return question.step.network.name(choice.variable)
    return _unbroken(Writer(question.step.network).assignment(*choice))


def prompt(question: Question) -> Message:
    step = question.step
    if question.ask is Ask.VARIABLE:
        return msg("**Which variable is next?**")
    if question.ask is Ask.RETURN:
        return msg("This is a dead end. **Which variable gets another value next?**")
    if question.ask is Ask.REMOVALS:
        return _which_values_go(question)
    told = msg("**Which value of {variable} is tried next?**")
    if question.ask is Ask.CLASHES:
        told = msg("{variable} is next. **Which of its values are illegal?**")
    return told.using(variable=step.network.name(step.variable))


def _which_values_go(question: Question) -> Message:
    step = question.step
    if arc := step.last_arc:
        return msg("**Which values does the arc {arc} remove?**", arc=Writer(step.network).arc(arc))
    if step.event is Event.RESTRICT:
        return msg("**Which values do the constraints on single variables remove?**")
    told = msg("**Which values does arc consistency remove?**")
    if step.search.rules.inference is Inference.FORWARD:
        told = msg("**Which values does forward checking remove?**")
    if not step.path:
        return sentences(msg("Nothing is assigned yet."), told)
    assignment = name_of(question, Choice(step.variable, step.value))
    return sentences(msg("Now {assignment}.", assignment=assignment), told)


def rule(question: Question) -> Message:
    """A hint that is the same for every question of its kind."""
    step = question.step
    if question.ask is Ask.VARIABLE:
        return _VARIABLE_RULES[step.search.rules.variables]
    if question.ask is not Ask.REMOVALS:
        return _RULES[question.ask]
    if step.event is Event.RESTRICT:
        return msg("A value goes if it breaks a constraint by itself.")
    if step.last_arc:
        return msg("X → Y removes each value of X that can go with no value of Y.")
    if step.search.rules.inference is Inference.FORWARD:
        return msg("A neighbour's value goes if it breaks a constraint with what is assigned.")
    return msg("A value goes if it has no support in some neighbour. One removal may cause more.")


def constraints(question: Question) -> Message | None:
    """The picture may not have room for their text. Those of the queens go without saying."""
    step, network = question.step, question.step.network
    if question.ask is Ask.RETURN:
        return None

    def text_of(constraint: Constraint) -> str:
        if constraint.alldiff and not step.last_arc:
            return network.as_typed(constraint)
        return _unbroken(constraint.text)

    shown = step.last_arc.relation.constraints if step.last_arc else network.constraints
    texts = "; ".join(dict.fromkeys(map(text_of, step.search.problem.beyond_the_board(shown))))
    return msg("{option}: {value}", option=msg("Constraints"), value=texts) if texts else None


def buttons(question: Question) -> list[Button]:
    notes = _histories(question.posed) if question.ask is Ask.RETURN else {}
    return [
        Button(name_of(question, each), write_answer(question, each), notes.get(each.variable))
        for each in question.choices
    ]


def _histories(dead_end: Step) -> dict[int, Message]:
    """The picture shows only the value that an assigned variable has now."""
    writer, found = Writer(dead_end.network), {}
    for record in dead_end.path:
        step, variable = Step(dead_end.search, dead_end.trace, record.step), record.variable
        found[variable] = msg(
            "legal: {legal} · tried: {tried}",
            legal=writer.values(variable, step.before.legal[variable]),
            tried=writer.values(variable, sum(map(only, [*tried_before(step), step.value]))),
        )
    return found


def ticks(question: Question) -> dict[str, list[Tick]]:
    """The values to pick from, by variable."""
    network, places = question.step.network, {c: n for n, c in enumerate(question.choices)}
    writer = Writer(network)
    return {
        network.name(variable): [
            Tick(
                writer.value(variable, value),
                writer.assignment(variable, value),
                places.get(Choice(variable, value)),
            )
            for value in range(len(network.variables[variable].values))
        ]
        for variable in dict.fromkeys(choice.variable for choice in places)
    }


def by_variable(choices: Iterable[Choice]) -> Iterator[tuple[int, Domain]]:
    for variable, group in groupby(sorted(choices), lambda choice: choice.variable):
        yield variable, sum(only(each.value) for each in group)


def summary(answer: Answer) -> Message | str:
    """The answer in a few characters."""
    question, picked = answer.question, answer.picked
    if picked is None:
        return msg("answer shown")
    if not question.takes_many:
        return name_of(question, *picked)
    writer, name = Writer(question.step.network), question.step.network.name
    losses = [f"{name(v)} ≠ {writer.domain(v, values)}" for v, values in by_variable(picked)]
    return excerpt(str(listed(losses)), 24) if losses else msg("None of them")
