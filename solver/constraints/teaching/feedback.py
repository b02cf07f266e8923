"""Finds where a student's table first differs from the search's, and says why."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.constraints.domains import Domain, only, values_in
from solver.constraints.rules import Inference
from solver.constraints.step import Removal, Step
from solver.constraints.teaching.answers import LABEL, GivenRow
from solver.constraints.teaching.instructions import VALUE_RULES, VARIABLE_RULES
from solver.constraints.teaching.table import DomainTable, Row, keeps_arcs_consistent
from solver.text.messages import Message, excerpt, listed, msg, sentences

NOT_RESTORED, NOT_REVISED_AGAIN = "not-restored", "not-revised-again"


class Difference(NamedTuple):
    row: int
    column: int
    step: int
    why: Message
    slip: str = ""


def _bounds(row: Row, given: GivenRow) -> tuple[Sequence[Domain], Sequence[Domain]]:
    """The values that each cell must have, and those that it may have."""
    return row.least, row.domains if all(given.domains) and not all(row.domains) else row.most


def _wrong_columns(row: Row, given: GivenRow) -> list[int]:
    cells = enumerate(zip(*_bounds(row, given), given.domains, strict=True))
    return [column for column, (least, most, own) in cells if least & ~own or own & ~most]


def _assigns_the_same(row: Row, given: GivenRow) -> bool:
    variable, value = row.assigned or (None, None)
    return given.variable in (None, variable) and given.value in (None, value)


def first_wrong_row(table: DomainTable, answer: Sequence[GivenRow]) -> GivenRow | None:
    for given in answer:
        if given.number >= len(table.rows):
            return given
        row = table.rows[given.number]
        if not _assigns_the_same(row, given) or _wrong_columns(row, given):
            return given
    return None


class _Loss(NamedTuple):
    order: int
    """Removals are numbered from the start of the search."""
    step: Step
    removal: Removal
    value: int


def _loss(table: DomainTable, step: Step, variable: int, values: Domain) -> _Loss | None:
    """The earliest removal of one of these values that is in force at a step."""
    for record in step.chain:
        for order, (arc, lost) in zip(
            record.removals, step.removals_in(record.removals), strict=True
        ):
            if arc.variable == variable and lost & values:
                value = values_in(lost & values)[0]
                return _Loss(order, table.run.step(record.step), Removal(arc, lost), value)
    return None


def _why_it_goes(step: Step, removal: Removal, value: int) -> Message:
    network = step.network
    cause = next(each for each in step.causes(removal) if each.values & only(value))
    told = {
        "assignment": network.spell(cause.variable, value),
        "constraint": excerpt(cause.constraint, 80),
    }
    if not cause.others:
        return msg("{assignment} breaks **{constraint}**.", **told)
    fixed = [network.spell(o, v) for o in cause.others if (v := step.assignment[o]) is not None]
    if len(fixed) == len(cause.others):
        return msg(
            "With {fixed}, {assignment} breaks **{constraint}**.", fixed=listed(fixed), **told
        )
    why = msg("{assignment} has no support in **{constraint}** among the values left for {others}.")
    return why.using(others=listed(map(network.name, cause.others)), **told)


def wrong_assignment(table: DomainTable, number: int, variable: int, value: int | None) -> Message:
    """Why a row's assignment is not the one that a student made."""
    if number >= len(table.rows):
        return sentences(msg("The search is over before this row."), table.run.verdict.reason)
    step, rules = table.run.step(table.rows[number].step), table.search.rules
    network, before = step.network, step.before
    right = msg("The next assignment is **{assignment}**.")
    right = right.using(assignment=network.spell(step.variable, step.value))
    if variable != step.variable and table.goes_back_at(number):
        back = msg("The search goes back to {variable}, the latest that has a value left to try.")
        return sentences(right, back.using(variable=network.name(step.variable)))
    if variable != step.variable or value is None:
        return sentences(right, VARIABLE_RULES[rules.variables])
    if loss := _loss(table, before, variable, only(value)):
        return sentences(right, _why_it_goes(loss.step, loss.removal, value))
    for clash in before.clashes(variable):
        if clash.values & only(value):
            return sentences(right, _why_it_goes(before, clash, value))
    return sentences(right, VALUE_RULES[rules.values])


def _wrongly_kept(table: DomainTable, number: int, column: int, loss: _Loss) -> Difference:
    network, slip = table.search.network, ""
    gone = msg("**{value}** must go.", value=network.value(column, loss.value))
    why = sentences(gone, _why_it_goes(loss.step, loss.removal, loss.value))
    revision = None if table.assigns else loss.step.revision
    if revision and revision.place >= len(network.joining_arcs):
        again = msg("When a domain shrinks, the arcs that point to it are revised again.")
        why, slip = sentences(why, again), NOT_REVISED_AGAIN
    step = table.rows[number].step if table.assigns else loss.step.number
    return Difference(number, column, step, why, slip)


def _why_it_stays(table: DomainTable) -> Message:
    if keeps_arcs_consistent(table.search):
        return msg("It has support in every constraint.")
    if table.search.rules.inference is Inference.FORWARD:
        return msg("Forward checking removes only the values that clash with what is assigned.")
    return msg("With no inference, a domain changes only when its own variable is assigned.")


def _wrongly_removed(table: DomainTable, number: int, column: int, lost: Domain) -> Difference:
    network, row = table.search.network, table.rows[number]
    undone = lost & ~table.rows[number - 1].domains[column] if table.goes_back_at(number) else 0
    value = network.value(column, values_in(undone or lost)[0])
    if undone:
        why = msg(
            "**{value}** must come back. The search has backtracked, and undoing an assignment "
            "restores all that it removed."
        )
        return Difference(number, column, row.step, why.using(value=value), NOT_RESTORED)
    why = sentences(msg("Nothing removes **{value}**.", value=value), _why_it_stays(table))
    return Difference(number, column, row.step, why)


def _wrong_cell(table: DomainTable, given: GivenRow) -> Difference:
    number, row = given.number, table.rows[given.number]
    step, wrong, (least, most) = (
        table.run.step(row.step),
        _wrong_columns(row, given),
        _bounds(row, given),
    )
    for record in reversed(step.path):
        if record.variable in wrong:
            why = msg("**{assignment}** is assigned here, so the domain is that value alone.")
            why = why.using(assignment=step.network.spell(record.variable, record.value))
            return Difference(number, record.variable, row.step, why)
    for column in wrong:
        if lost := least[column] & ~given.domains[column]:
            return _wrongly_removed(table, number, column, lost)
    # One removal leads to another, so the earliest that was missed is the one to explain.
    kept = {c: loss for c in wrong if (loss := _loss(table, step, c, given.domains[c] & ~most[c]))}
    column = min(kept, key=lambda column: kept[column].order)
    return _wrongly_kept(table, number, column, kept[column])


def first_difference(table: DomainTable, answer: Sequence[GivenRow]) -> Difference | None:
    if not (given := first_wrong_row(table, answer)):
        return None
    number = given.number
    if number >= len(table.rows) or not _assigns_the_same(table.rows[number], given):
        step = table.rows[number].step if number < len(table.rows) else table.run.trace.steps
        why = wrong_assignment(table, number, given.variable or 0, given.value)
        return Difference(number, LABEL, step, why)
    found = _wrong_cell(table, given)
    if found.column in given.repeated:
        blank = msg("A blank box repeats the row above.")
        return found._replace(why=sentences(found.why, blank))
    return found
