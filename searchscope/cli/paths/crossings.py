"""The `crossings` command."""

import json

import click

from searchscope.cli.base import Command, flag_for, refusing_bad_input
from searchscope.cli.console import table
from solver.options import Whole, parse_options
from solver.problems.river.symmetry import crossings_table
from solver.text.messages import msg

CROSSINGS_OPTIONS = (
    Whole("couples", msg("Couples"), msg("The most couples to list."), 12, low=1, high=100),
    Whole("boat", msg("Boat"), msg("The largest boat to list."), 6, low=2, high=12),
)


@click.command(cls=Command, params=list(map(flag_for, CROSSINGS_OPTIONS)))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def crossings(as_json: bool, **given: str | None) -> None:
    """Tabulate the least river crossings, by couples and boat size."""
    with refusing_bad_input(as_json):
        values = parse_options(CROSSINGS_OPTIONS, given)
    couples, boat = (values.get(option.name, option.default) for option in CROSSINGS_OPTIONS)
    least = crossings_table(couples, boat)
    if as_json:
        cells = [
            {"couples": n, "boat": seats, "crossings": count}
            for seats, column in least.items()
            for n, count in column.items()
        ]
        click.echo(json.dumps(cells))
        return
    head = [msg("Couples"), *(msg("Boat for {boat}", boat=seats) for seats in least)]
    rows = [
        [n, *(column[n] or msg("impossible") for column in least.values())]
        for n in range(1, couples + 1)
    ]
    click.echo(table([head, *rows]))
