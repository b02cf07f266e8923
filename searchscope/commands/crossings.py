"""The `crossings` command."""

import json

import click

from searchscope.console import table
from solver.messages import msg
from solver.symmetry import crossings_table


@click.command()
@click.option(
    "--couples", type=click.IntRange(1, 100), default=12, show_default=True, help="Up to how many."
)
@click.option(
    "--boat", type=click.IntRange(2, 12), default=6, show_default=True, help="The largest boat."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def crossings(couples: int, boat: int, as_json: bool) -> None:
    """Tabulate the least river crossings, by couples and boat size."""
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


COMMANDS = [crossings]
