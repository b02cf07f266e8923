"""`check PROBLEM` checks one answer, and `check class` marks a file of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import click

from searchscope.cli.base import Command, ForEachProblem, as_flags, flag_for, refusing_bad_input
from searchscope.cli.console import showing_progress
from searchscope.cli.constraints.check import check_a_table
from searchscope.cli.games.check import check_a_tree
from searchscope.cli.paths.check import check_an_order
from searchscope.exports.spreadsheet import write_csv
from solver import InputError
from solver.classwork.marking import FOR_THE_FILE
from solver.classwork.marks import Marks
from solver.constraints.teaching import check as table_check
from solver.constraints.teaching import marking as constraint_marking
from solver.constraints.teaching import worksheets as constraint_sheets
from solver.family import family_of, problem_class
from solver.formats.files import read_file
from solver.games.problems.tree import GameTree
from solver.games.teaching import marking as game_marking
from solver.games.teaching import worksheets as game_sheets
from solver.games.teaching.answers import ANSWER_OPTIONS
from solver.options import Choice, Option, parse_options
from solver.own_search.loading import CODE
from solver.teaching import marking as path_marking
from solver.teaching import worksheets as path_sheets
from solver.teaching.orders import ANSWER
from solver.text.messages import msg


class _Sheets(NamedTuple):
    options: Sequence[Option]
    recipe: Callable[[Mapping[str, object]], Any]
    for_marking: Sequence[Option]
    mark_class: Callable[..., Marks]

    @property
    def by_name(self) -> dict[str, Option]:
        return {option.name: option for option in (*self.options, *self.for_marking)}


_SHEETS = {
    "paths": _Sheets(
        path_sheets.OPTIONS,
        path_sheets.Recipe.of,
        path_marking.FOR_MARKING,
        path_marking.mark_class,
    ),
    "games": _Sheets(
        game_sheets.OPTIONS, game_sheets.Recipe.of, FOR_THE_FILE, game_marking.mark_class
    ),
    "constraints": _Sheets(
        constraint_sheets.OPTIONS,
        constraint_sheets.Recipe.of,
        FOR_THE_FILE,
        constraint_marking.mark_class,
    ),
}
FAMILY = Choice(
    "family",
    msg("Kind of worksheet"),
    msg("Whether the sheets have graphs, game trees or constraint problems."),
    "paths",
    choices={"paths": msg("Graphs"), "games": msg("Game trees"), "constraints": msg("Constraints")},
)

check = ForEachProblem(
    "check",
    """Check an order, your own code, a game tree or a table of domains, or mark a class.

    The code of --code runs with your own rights, as if you had run it with Python.
    """,
)
check.serve(lambda kind: family_of(kind).name == "paths", check_an_order, ANSWER, CODE)
check.serve(lambda kind: issubclass(problem_class(kind), GameTree), check_a_tree, *ANSWER_OPTIONS)
check.serve(
    lambda kind: family_of(kind).name == "constraints", check_a_table, *table_check.ANSWER_OPTIONS
)


def _class_flags() -> list[click.Option]:
    """A flag's help names the family that takes it, unless all take it in the same way."""
    flags = []
    for name in {name: None for sheets in _SHEETS.values() for name in sheets.by_name}:
        own = {f: flag_for(s.by_name[name]) for f, s in _SHEETS.items() if name in s.by_name}
        flags.append(next(iter(own.values())))
        if [flag.help for flag in own.values()] != [flags[-1].help] * len(_SHEETS):
            flags[-1].help = " ".join(f"For {family}: {flag.help}" for family, flag in own.items())
    return flags


def _mark(file: str, given: dict[str, str]) -> Marks:
    sheets = _SHEETS[FAMILY.parse(given.pop(FAMILY.name, FAMILY.default))]
    if stray := next((name for name in given if name not in sheets.by_name), None):
        owner = next(family for family, other in _SHEETS.items() if stray in other.by_name)
        flag = as_flags({FAMILY.name: owner})
        raise InputError(stray, msg("This option needs {flag}.", flag=flag))
    own = {option.name: given.pop(option.name, None) for option in sheets.for_marking}
    recipe = sheets.recipe(given)
    return sheets.mark_class(read_file(file), recipe, **parse_options(sheets.for_marking, own))


@check.command(
    "class", cls=Command, params=[click.Argument(["file"]), flag_for(FAMILY), *_class_flags()]
)
def _check_class(file: str, **given: str | None) -> None:
    """Mark a CSV or .xlsx of answers to the worksheets of a seed, and print a CSV of marks."""
    with refusing_bad_input(), showing_progress(msg("Marking")):
        marks = _mark(file, {name: text for name, text in given.items() if text is not None})
    # As bytes, so that the file is UTF-8 whatever the console's encoding.
    click.echo(write_csv(marks.rows()).encode(), nl=False)
    for told in (*marks.notes, marks.summary):
        click.echo(told, err=True)
    raise SystemExit(0 if marks.all_right else 1)
