"""What is printed on a constraint problem's worksheet and on its key."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from searchscope.scenes.base import Picture
from searchscope.scenes.constraints import draw_problem
from searchscope.scenes.layout import LayOut, lay_out
from solver import InputError
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.teaching.generated import MOST_ASSIGNMENTS
from solver.constraints.teaching.instructions import instructions
from solver.constraints.teaching.table import DomainTable, asks_for_start, work_out
from solver.constraints.teaching.worksheets import Recipe
from solver.constraints.writing import Writer
from solver.text.messages import Message, msg

MAX_COLUMNS = 12
MAX_CHARACTERS = 1200
"""Of the constraints, as they are listed."""


class SheetRow(NamedTuple):
    number: int
    assignment: str
    domains: list[str]


@dataclass(frozen=True)
class DomainSheet:
    template: ClassVar[str] = "constraints/paper.html"
    title: ClassVar[Message] = msg("Constraint worksheet")
    style: ClassVar[str] = "of-domains"

    version: int | None
    rules: list[Message]
    picture: Picture
    constraints: list[Message | str]
    short_forms: list[str]
    names: list[str]
    given: list[str]
    rows: list[SheetRow]
    """The right answer."""
    room: range
    """The numbers of the blank rows, which do not give away how many are needed."""
    solution: Message | str | None
    """None if it is not asked for."""
    has_dead_end: bool


def _constraints(search: ConstraintSearch) -> list[Message | str]:
    """As they were typed, so an alldiff is one constraint again."""
    network, texts = search.network, list[Message | str]()
    if search.problem.is_queens:
        why = msg(
            "Each variable is a column, and its value is the row of that column's queen. "
            "No two queens may share a row or a diagonal."
        )
        texts.append(why)
    constraints = search.problem.beyond_the_board(network.constraints)
    return [*texts, *dict.fromkeys(map(network.as_typed, constraints))]


def refuse_unless_it_fits(search: ConstraintSearch) -> None:
    length = sum(len(str(text)) + 4 for text in _constraints(search))
    if len(search.network.variables) > MAX_COLUMNS or length > MAX_CHARACTERS:
        why = msg(
            "This problem is too large to print on one page. "
            "Up to {most} variables fit, with about {characters:,} characters of constraints."
        )
        raise InputError("problem", why.using(most=MAX_COLUMNS, characters=MAX_CHARACTERS))


def _solution(table: DomainTable) -> Message | str | None:
    if not table.assigns:
        return None
    none = msg("There is no solution.") if table.is_whole else msg("None within these rows.")
    return ", ".join(table.solution) or none


def domain_sheet(
    table: DomainTable, rows: int, layout: LayOut = lay_out, version: int | None = None
) -> DomainSheet:
    search, writer = table.search, Writer(table.search.network)
    room = range(0 if asks_for_start(search) else 1, rows + 1 if table.assigns else 1)
    worked = [
        SheetRow(
            number,
            writer.assignment(*row.assigned) if row.assigned else "",
            [writer.domain(*each) for each in enumerate(row.domains)],
        )
        for number, row in enumerate(table.rows)
        if number in room
    ]
    short = writer.short.items()
    return DomainSheet(
        version,
        instructions(search),
        draw_problem(table.run.step(0), layout),
        _constraints(search),
        [f"{form} = {value}" for value, form in short if isinstance(value, str) and form != value],
        [variable.name for variable in search.network.variables],
        [writer.domain(*each) for each in enumerate(search.network.full_domains())],
        worked,
        room,
        _solution(table),
        any(row.least != row.most for row in table.rows),
    )


def generated_sheet(recipe: Recipe, version: int) -> DomainSheet:
    return domain_sheet(work_out(recipe.search(version)), MOST_ASSIGNMENTS, version=version)
