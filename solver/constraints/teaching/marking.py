"""Marks a class's answers against the constraint problems generated from a seed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from solver.classwork.marking import mark_file
from solver.classwork.marks import Mark, Marks, Part, Scheme
from solver.constraints.teaching.answers import START
from solver.constraints.teaching.check import Checker
from solver.constraints.teaching.feedback import wrong_assignment
from solver.constraints.teaching.table import DomainTable, asks_for_start, work_out
from solver.constraints.teaching.worksheets import Recipe
from solver.errors import InputError
from solver.formats import class_answers
from solver.formats.typed import Mistake
from solver.text.messages import Message, listed, msg, sentences

HEADINGS = class_answers.Headings(
    parts={
        "table": r"table|domain|表|ドメイン",
        "solution": r"solution|^解$",
        "order": r"order|assignments|割り当て|順",
    },
    main=("table", "order", "solution"),
    if_missing=msg(
        "The file needs a header row with the columns student and version, "
        "and one or more of order, table and solution."
    ),
)
PARTS = {
    "order": Part(msg("Assignments in order"), msg("No assignments were given.")),
    "table": Part(msg("Table of domains"), msg("No table was given.")),
    "solution": Part(msg("Solution"), msg("No solution was given.")),
}


def right_table(table: DomainTable) -> str:
    """The table, as a student could have typed it."""
    network, lines = table.search.network, []
    for row in table.rows[0 if asks_for_start(table.search) else 1 :]:
        pairs = zip(network.variables, row.domains, strict=True)
        cells = [" ".join(map(str, variable.spell(domain))) or "-" for variable, domain in pairs]
        label = network.spell(*row.assigned) if row.assigned else START
        lines.append(" | ".join([label, *cells] if table.assigns else cells))
    return " / ".join(lines)


@dataclass
class TableMark(Mark):
    slip: str = ""
    """The change of rule, or else the slip, that explains a wrong table."""
    right: Sequence[str] = ("",) * len(PARTS)

    def details(self) -> list[object]:
        return [self.slip, *map(self.answer.parts.get, PARTS), *self.right]


def _table_faults(mark: TableMark, checker: Checker, text: str) -> Iterator[Message]:
    if (checked := checker.check(checker.reader.read(text))).correct:
        return
    yield checked.reason
    mark.slip = checked.first.slip if checked.first else ""
    for match in checked.matches[:1]:
        mark.slip = " ".join(f"{name}={value}" for name, value in match.changes.items())
        yield sentences(checked.advice, msg("({items})", items=listed(match.settings)))


def _order_faults(checker: Checker, text: str) -> Iterator[Message]:
    table = checker.table
    pairs = zip_longest(checker.reader.assignments(text), (row.assigned for row in table.rows[1:]))
    for number, (given, right) in enumerate(pairs, 1):
        if given is None:
            yield msg("The list of assignments ends too soon.")
            return
        if given != right:
            where = msg("Assignment {n} is wrong.", n=number)
            yield sentences(where, wrong_assignment(table, number, *given))
            return


def _solution_faults(checker: Checker, text: str) -> Iterator[Message]:
    """Only the solution that the search finds is right, as only the path that it finds is."""
    last = checker.table.run.step(checker.table.rows[-1].step)
    if set(checker.reader.solution(text)) != set(enumerate(last.assignment)):
        yield msg("That is not the solution that the search finds.")


def _mark_part(mark: TableMark, checker: Checker, part: str, text: str) -> list[Message]:
    find_faults: dict[str, Callable[[Checker, str], Iterator[Message]]] = {
        "order": _order_faults,
        "table": partial(_table_faults, mark),
        "solution": _solution_faults,
    }
    try:
        faults = list(find_faults[part](checker, text))
    except Mistake as mistake:
        why = msg("{option}: {value}", option=PARTS[part].title, value=mistake.why)
        raise InputError(part, why) from None
    mark.points[part] = not faults
    return faults


class ConstraintScheme(Scheme):
    headings, mark_type = HEADINGS, TableMark
    details = ("slip", *PARTS, *(f"right_{part}" for part in PARTS))

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.versions = recipe, recipe.versions
        self.parts = PARTS if recipe.assigns else {"table": PARTS["table"]}

    def prepare(self, answers: Sequence[class_answers.Answer]) -> None:
        given = {part for answer in answers for part in answer.parts}
        if given and given.isdisjoint(self.parts):
            why = msg("The file has no column of domains, which is all that AC-3 gives.")
            raise InputError("algorithm", why)

    def algorithm_of(self, answer: class_answers.Answer) -> str:
        return self.recipe.algorithm

    def marker(self, version: int) -> Callable[[TableMark], None]:
        checker = Checker(table := work_out(self.recipe.search(version)))
        right = " ".join(table.run.order()), right_table(table), " ".join(table.solution)

        def fill_in(mark: TableMark) -> None:
            mark.right = right
            self.mark_parts(mark, partial(_mark_part, mark, checker))

        return fill_in


def mark_class(
    data: bytes, recipe: Recipe, encoding: str | None = None, sheet: str | None = None
) -> Marks:
    return mark_file(data, ConstraintScheme(recipe), encoding, sheet)
