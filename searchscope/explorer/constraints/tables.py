"""The tables of a constraint search: domains, removals, the queue of arcs, and solutions."""

from collections import deque

from searchscope.explorer.tables import MAX_ROWS, Cell, Row, Table, first_rows
from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.algorithms.min_conflicts import conflicts_by_value
from solver.constraints.domains import Domain
from solver.constraints.log import ASSIGNMENTS, NONE, Event, Record
from solver.constraints.step import Step
from solver.constraints.writing import Writer
from solver.text.messages import excerpt, msg

MAX_DOMAIN_ROWS, MAX_DONE_ARCS, MAX_SOLUTIONS, MAX_TEXT = 12, 2, 10, 80
_FIRST_ROWS = {
    Event.START: msg("start"),
    Event.RESTRICT: msg("unary"),
    Event.PROPAGATE: msg("AC-3"),
}


def row_title(step: Step, writer: Writer, record: Record) -> Cell:
    if record.event in ASSIGNMENTS:
        return writer.assignment(record.variable, record.value)
    if record.event is Event.REVISE:
        return writer.arc(step.network.arcs[step.trace.arc_revised(record.revisions[0])])
    return _FIRST_ROWS.get(record.event, "")


def _headings(first: Cell, step: Step) -> list[Cell]:
    return [first, *(variable.name for variable in step.network.variables)]


def domains_table(step: Step) -> Table:
    """A row for each assignment in force. For AC-3, one for each arc that removed a value."""
    writer, latest = (
        Writer(step.network),
        deque[tuple[Record, list[Domain]]](maxlen=MAX_DOMAIN_ROWS),
    )
    for record, domains in step.history():
        if record.removals or record.event in (*ASSIGNMENTS, *_FIRST_ROWS):
            latest.append((record, domains.copy()))
    rows = [
        Row(
            [row_title(step, writer, record), *map(writer.domain, range(len(domains)), domains)],
            record is latest[-1][0],
        )
        for record, domains in latest
    ]
    changed = [*step.emptied, *(removal.arc.variable for removal in step.removals), step.variable]
    if changed[0] != NONE:
        rows[-1] = rows[-1]._replace(focus=1 + changed[0])
    title = msg("Domains after each assignment")
    if isinstance(step.search, ArcConsistency):
        title = msg("Domains after each arc that removed a value")
    if latest[0][0].event is not Event.START:
        title = msg("{title} (the last {count})", title=title, count=len(rows))
    headings = _headings(msg("after"), step)
    return Table(title, headings, rows, rows[-1])


def broken_table(step: Step, most: int = MAX_ROWS) -> Table:
    rows = [Row([excerpt(relation.text, MAX_TEXT)]) for relation in step.broken]
    return first_rows(msg("Conflicts"), [msg("broken constraint")], rows, most=most)


def conflicts_table(step: Step) -> Table:
    """What min-conflicts weighed, or at the start, what is broken."""
    if not step.number:
        return broken_table(step)
    writer, name = Writer(step.network), step.network.name(step.variable)
    counts = conflicts_by_value(step.network, step.variable, step.assignment)
    headings = [name, *(writer.value(step.variable, value) for value in range(len(counts)))]
    row = Row([msg("conflicts"), *map(str, counts)], lit=True, focus=1 + step.value)
    return Table(
        msg("The conflicts of each value of {variable}", variable=name), headings, [row], row
    )


def removals_table(step: Step, most: int = MAX_ROWS) -> Table:
    writer, is_dead_end = Writer(step.network), step.event is Event.DEAD_END
    causes = [cause for removal in step.ruled_out for cause in step.causes(removal)]
    rows = [
        Row([step.network.name(variable), writer.values(variable, values), excerpt(text, MAX_TEXT)])
        for variable, values, text, _ in causes[:most]
    ]
    headings = [
        msg("variable"),
        msg("illegal") if is_dead_end else msg("removed"),
        msg("because of"),
    ]
    table = first_rows(msg("Removals"), headings, rows, len(causes), most)._replace(has_words=True)
    return table if rows else table._replace(left_out=msg("This step removes nothing."))


def queue_table(step: Step) -> Table:
    """One arc at a time shows what is waiting. A whole step of MAC shows the arcs that it took."""
    writer, done, requeued = Writer(step.network), step.record.revisions, step.requeued
    at_one_arc = step.is_part or isinstance(step.search, ArcConsistency)
    rows = []
    for number in done[-MAX_DONE_ARCS:] if at_one_arc else done[:MAX_ROWS]:
        arc, removed = step.revised(number)
        told = msg("removes {values}", values=writer.values(arc.variable, removed))
        cells: list[Cell] = [
            writer.arc(arc),
            excerpt(arc.relation.text, MAX_TEXT),
            told if removed else msg("no change"),
        ]
        rows.append(Row(cells, at_one_arc and number == done[-1]))
    waiting = step.queue if at_one_arc else []
    total = len(rows) + len(waiting) if at_one_arc else len(done)
    for arc in waiting[:MAX_ROWS]:
        told = msg("just added") if arc in requeued else msg("waiting")
        rows.append(Row([writer.arc(arc), excerpt(arc.relation.text, MAX_TEXT), told]))
    headings = [msg("arc"), msg("constraint"), msg("outcome")]
    table = first_rows(msg("Arc queue"), headings, rows, total)._replace(has_words=True)
    return table if rows else table._replace(left_out=msg("This step takes no arc."))


def solutions_table(step: Step) -> Table:
    """The latest solutions so far."""
    writer, rows = Writer(step.network), []
    for number in range(max(0, step.solutions - MAX_SOLUTIONS), step.solutions):
        domains = Step(step.search, step.trace, step.trace.solved_at[number]).domains
        cells = [f"{number + 1:,}", *map(writer.domain, range(len(domains)), domains)]
        rows.append(Row(cells, number + 1 == step.solutions))
    headings = _headings(msg("solution"), step)
    return Table(msg("Solutions"), headings, rows, None, None if rows else msg("None yet."))
