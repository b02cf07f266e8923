"""What Predict says of an answer about a constraint search, and why."""

from itertools import product

from searchscope.explorer.constraints.narration import Narrator, first_few
from searchscope.teaching.constraints.predicting import by_variable, name_of
from solver.constraints.algorithms.ordering import degree
from solver.constraints.domains import Domain, only, size, values_in
from solver.constraints.log import NONE, Event
from solver.constraints.network import Arc, Network
from solver.constraints.teaching.predict import Ask, Choice, Question
from solver.constraints.teaching.predict_marks import Answer, kept_in_any_order
from solver.constraints.writing import Writer
from solver.text.messages import Message, counted, excerpt, msg, sentences

MAX_SUPPORTS = 4
_OPENINGS = {"right": msg("**Right.**"), "tie": msg("**Nearly.**"), "wrong": msg("**Not quite.**")}


def feedback(answer: Answer) -> Message:
    return sentences(None if answer.picked is None else _OPENINGS[answer.mark], why(answer))


def why(answer: Answer) -> Message:
    question, picked = answer.question, answer.picked
    if question.takes_many:
        if picked is None:
            return sentences(_what_goes(question), _whole_answer(question))
        if picked == question.solution:
            return _what_goes(question)
        return _another_order(question) if answer.mark == "right" else _mistakes(question, picked)
    [solution] = question.solution
    mistake = next((choice for choice in picked or () if choice != solution), None)
    if question.ask is Ask.RETURN:
        return _why_back(question, solution, mistake)
    is_of_a_value = question.ask is Ask.VALUE
    told = _why_value(question) if is_of_a_value else Narrator(question.step).why_this_variable()
    if not mistake:
        return sentences(told)
    if answer.mark == "tie":
        other = msg("{picked} ties with it, but is listed later.")
    elif is_of_a_value:
        other = msg("{picked} rules out more ({count}).", count=question.harms[mistake.value])
    else:
        other = _why_not_variable(question, mistake.variable)
    return sentences(told, other.using(picked=name_of(question, mistake)))


def _why_not_variable(question: Question, variable: int) -> Message:
    before = question.step.before
    count = size(before.legal[variable])
    if count > size(before.legal[question.step.variable]):
        return msg("{picked} has more legal values ({count}).", count=count)
    told = msg("{picked} has as few values, but its degree is only {degree}.")
    return told.using(degree=degree(before.network, variable, before.assignment))


def _why_value(question: Question) -> Message:
    [solution] = question.solution
    counts = [question.harms[choice.value] for choice in question.choices]
    told = msg("**{assignment}** rules out the fewest values ({count}).")
    if counts.count(min(counts)) > 1:
        told = msg("**{assignment}** is the first of those that rule out the fewest ({count}).")
    return told.using(assignment=name_of(question, solution), count=min(counts))


def _why_back(question: Question, solution: Choice, mistake: Choice | None) -> Message:
    told = msg("Every legal value has been tried, so **the search ends**.")
    if solution.variable != NONE:
        told = msg("**{variable}** is the latest variable that has a legal value untried.")
        told = told.using(variable=name_of(question, solution))
    if not mistake or mistake.variable == NONE:
        return told
    place = question.choices.index
    other = msg("{variable} has none left.")
    if solution.variable != NONE and place(mistake) < place(solution):
        other = msg("{variable} was assigned earlier, so it keeps its value.")
    return sentences(told, other.using(variable=name_of(question, mistake)))


def _what_goes(question: Question) -> Message:
    step, narrator = question.step, Narrator(question.step)
    if question.ask is Ask.CLASHES:
        return _what_clashes(question)
    if step.last_arc:
        return narrator.revise()
    told = narrator.restrict() if step.event is Event.RESTRICT else narrator.inference()
    assert told
    return told


def _whole_answer(question: Question) -> Message | None:
    """The narration names only the first few removals."""
    if len(question.solution) < 3:
        return None
    writer, name = Writer(question.step.network), question.step.network.name
    losses = (f"{name(v)} ≠ {writer.values(v, lost)}" for v, lost in by_variable(question.solution))
    return msg("The whole answer: **{values}**.", values="; ".join(losses))


def _what_clashes(question: Question) -> Message:
    step, variable = question.step, question.step.network.name(question.step.variable)
    if not question.removals:
        return msg("Every value of **{variable}** is legal.", variable=variable)
    clashes = Narrator(step.before).causes(
        msg("{values} would break {constraint}"), question.removals
    )
    return msg("For **{variable}**, {clashes}.", variable=variable, clashes=clashes)


def _another_order(question: Question) -> Message:
    told = msg("You found the dead end. What else goes depends on the order of the arcs.")
    return sentences(told, _what_goes(question))


def _mistakes(question: Question, picked: frozenset[Choice]) -> Message:
    """The first value that was missed, the first that stays, and how many others are wrong."""
    step = question.step
    kept = step.before.legal if question.ask is Ask.CLASHES else kept_in_any_order(step)
    missed = question.solution - picked
    extra = {choice for choice in picked if kept[choice.variable] & only(choice.value)}
    others = len(missed) + len(extra) - bool(missed) - bool(extra)
    more = counted("{n:,} other value is wrong too.", "{n:,} other values are wrong too.", others)
    return sentences(
        _why_it_goes(question, missed) if missed else None,
        _why_it_stays(question, min(extra), kept) if extra else None,
        more if others else None,
        Narrator(step).dead_end(),
    )


def _why_it_goes(question: Question, missed: frozenset[Choice]) -> Message:
    """About the one that went first, since the later ones may follow from it."""
    step = question.step.before if question.ask is Ask.CLASHES else question.step
    cause, choice = next(
        (cause, choice)
        for removal in question.removals
        for cause in step.causes(removal)
        for value in values_in(cause.values)
        if (choice := Choice(cause.variable, value)) in missed
    )
    told = msg("You missed **{assignment}**, which would break {constraint}.")
    if question.step.record.revisions:
        told = msg("You missed **{assignment}**, which has no support in {others} ({constraint}).")
    return told.using(
        assignment=name_of(question, choice),
        constraint=excerpt(cause.constraint, 44),
        others=", ".join(map(step.network.name, cause.others)),
    )


def _why_it_stays(question: Question, choice: Choice, kept: list[Domain]) -> Message:
    step, network, variable = question.step, question.step.network, choice.variable
    arcs = [arc for arc in network.arcs_from[variable] if arc.others]
    if step.last_arc and step.last_arc.variable != variable:
        why = msg("this arc narrows only {variable}", variable=network.name(step.last_arc.variable))
    elif step.record.revisions and arcs:
        supports = {
            str(name_of(question, each)): None
            for arc in ([step.last_arc] if step.last_arc else arcs)
            for each in _support(network, arc, choice.value, kept)
        }
        named = first_few([*supports], MAX_SUPPORTS, len(supports))
        why = msg("it has the support of {supports}", supports=named)
    elif step.event is Event.RESTRICT:
        why = msg("it breaks no constraint by itself")
    elif (
        question.ask is Ask.REMOVALS
        and step.path
        and step.variable not in network.neighbours[variable]
    ):
        why = msg("{variable} is not a neighbour of {other}", variable=network.name(variable))
        why = why.using(other=network.name(step.variable))
    else:
        why = msg("it breaks no constraint with what is assigned")
    return msg("**{assignment}** stays: {why}.", assignment=name_of(question, choice), why=why)


def _support(network: Network, arc: Arc, value: int, domains: list[Domain]) -> list[Choice]:
    """The first values of the arc's other variables with which this one meets the constraint."""
    for values in product(*(values_in(domains[other]) for other in arc.others)):
        support = list(map(Choice, arc.others, values))
        chosen = [Choice(arc.variable, value), *support]
        if arc.relation.allows({each.variable: network.value(*each) for each in chosen}):
            return support
    return []
