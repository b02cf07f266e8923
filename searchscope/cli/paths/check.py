"""`check` checks one answer, and `check class` marks a file of them."""

import json
from collections.abc import Iterator

import click

from searchscope.cli.base import Command, flag_for, for_each_problem, output, refusing_bad_input
from searchscope.cli.console import showing_progress
from searchscope.exports.spreadsheet import write_csv
from solver import InputError, check_code
from solver.family import prepare
from solver.formats.files import read_file
from solver.options import parse_options
from solver.own_search.loading import CODE
from solver.teaching.check import Check, check_order
from solver.teaching.marking import FOR_MARKING, mark_class
from solver.teaching.orders import ANSWER
from solver.teaching.worksheets import OPTIONS, Recipe
from solver.text.messages import Message, excerpt, msg


def _explain(checked: Check, advice: Message | None) -> Iterator[object]:
    if checked.frontier:
        waiting = "; ".join(map(excerpt, checked.frontier))
        yield msg("The frontier at that point, next node first: {waiting}", waiting=waiting)
    if advice:
        yield advice
    for changes in checked.matches:
        flags = (
            f"--{name.replace('_', '-')} {value}"
            if value
            else str(msg("(without --{flag})", flag=name.replace("_", "-")))
            for name, value in changes.items()
        )
        yield "  " + " ".join(flags)


def _check_code(kind: str, options: dict[str, str], as_json: bool) -> bool:
    if ANSWER.name in options:
        raise InputError(ANSWER.name, msg("Give an order or your code, and not both."))
    watched = check_code(options.pop(CODE.name), kind, **options)
    click.echo(watched.seen.output, nl=False, err=True)
    explanation = _explain(watched.check, watched.advice) if watched.advice else ()
    lines = [watched.reason, *explanation, *watched.notes]
    output(json.dumps(watched.result()) if as_json else "\n".join(map(str, lines)))
    return watched.correct


@for_each_problem("check", ANSWER, CODE, family="paths")
def check(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check an expansion order, or that of your own code, and say where it first differs.

    The code of --code runs with your own rights, as if you had run it with Python.
    """
    if CODE.name in options:
        return _check_code(kind, options, as_json)
    answer = options.pop(ANSWER.name, "")
    checked = check_order(prepare(kind, options), answer, options)
    lines = (
        [json.dumps(checked.result())]
        if as_json
        else [checked.reason, *_explain(checked, checked.advice)]
    )
    output("\n".join(map(str, lines)))
    return checked.correct


@click.command(
    "class",
    cls=Command,
    params=[click.Argument(["file"]), *map(flag_for, (*OPTIONS, *FOR_MARKING))],
)
def _check_class(file: str, **given: str | None) -> None:
    """Mark a CSV or .xlsx of answers to the worksheets of a seed, and print a CSV of marks."""
    with refusing_bad_input(), showing_progress(msg("Marking")):
        own = {option.name: given.pop(option.name) for option in FOR_MARKING}
        recipe = Recipe.of(given)
        marks = mark_class(read_file(file), recipe, **parse_options(FOR_MARKING, own))
    # As bytes, so that the file is UTF-8 whatever the console's encoding.
    click.echo(write_csv(marks.rows()).encode(), nl=False)
    for told in (*marks.notes, marks.summary):
        click.echo(told, err=True)
    raise SystemExit(0 if marks.all_right else 1)


assert isinstance(check, click.Group)
check.add_command(_check_class)
