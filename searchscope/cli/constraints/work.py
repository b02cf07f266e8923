"""The command that sets backtracking's work side by side."""

import json

from searchscope.cli.base import for_each_problem, output
from searchscope.cli.console import table
from searchscope.exports.spreadsheet import write_csv
from solver import InputError
from solver.constraints.teaching.work import (
    CAVEAT,
    COUNTS,
    STEPS_EACH,
    SWITCHES,
    WorkTable,
    tabulate,
)
from solver.family import prepare
from solver.options import Choice, parse_options
from solver.text.messages import msg

FORMAT = Choice(
    "format",
    msg("Format"),
    msg("How to print the table."),
    "text",
    choices={"text": msg("Text"), "csv": msg("CSV")},
)
OPTIONS = (STEPS_EACH, FORMAT)


def _describe(found: WorkTable) -> str:
    rows: list[list[object]] = [[*(s.label for s in SWITCHES), msg("Outcome"), *COUNTS.values()]]
    for settings, work, _ in found.rows:
        cells = (
            [work.verdict, *map(work.show, COUNTS)]
            if work
            else [msg("refused"), *"–" * len(COUNTS)]
        )
        rows.append([*settings.values(), *cells])
    refusals = dict.fromkeys(str(row.refusal) for row in found.rows if row.refusal)
    return "\n".join([table(rows), "", *refusals, str(found.limit), str(CAVEAT)])


@for_each_problem("work", *OPTIONS, family="constraints")
def work_command(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Backtrack under every inference and every order, and count the work of each."""
    asked = parse_options(OPTIONS, {each.name: options.pop(each.name, "") for each in OPTIONS})
    if as_json and FORMAT.name in asked:
        raise InputError(FORMAT.name, msg("Give --json or --format, not both."))
    found = tabulate(prepare(kind, options), asked.get(STEPS_EACH.name, STEPS_EACH.default))
    if asked.get(FORMAT.name) == "csv":
        output(write_csv(found.cells()).encode(), nl=False)
    else:
        output(json.dumps(found.result()) if as_json else _describe(found))
    return True
