"""The `check class` command."""

import click

from searchscope.cli.base import Command, flag_for, refusing_bad_input
from searchscope.cli.console import showing_progress
from searchscope.cli.paths.check import check
from searchscope.exports.spreadsheet import write_csv
from solver.formats.files import read_file
from solver.options import parse_options
from solver.teaching.marking import FOR_MARKING, mark_class
from solver.teaching.worksheets import OPTIONS, Recipe
from solver.text.messages import msg


@click.command(
    "class",
    cls=Command,
    params=[click.Argument(["file"]), *map(flag_for, (*OPTIONS, *FOR_MARKING))],
)
def check_class(file: str, **given: str | None) -> None:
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
check.add_command(check_class)
