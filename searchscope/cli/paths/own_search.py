"""`test` tries a student's search on seeded graphs."""

import json

import click

from searchscope.cli.base import Command, flag_for, refusing_bad_input
from solver.own_search import TEST_OPTIONS, test_code


@click.command(
    "test",
    cls=Command,
    params=[
        click.Argument(["code"], metavar="FILE:FUNCTION"),
        *map(flag_for, TEST_OPTIONS),
        click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."),
    ],
)
def test_command(code: str, as_json: bool, algorithm: str | None, **options: str | None) -> None:
    """Try your own search on many graphs, and show the smallest on which it is wrong.

    The code runs with your own rights, as if you had run it with Python.
    """
    with refusing_bad_input(as_json, arguments=["code"]):
        report = test_code(code, algorithm or "", **options)
    click.echo(report.output, nl=False, err=True)
    click.echo(json.dumps(report.result()) if as_json else report)
    raise SystemExit(0 if report.correct else 1)
