"""What `check` does for a constraint problem."""

import json

from searchscope.cli.base import as_flags, output
from solver.constraints.teaching.answers import TABLE
from solver.constraints.teaching.check import check_table
from solver.constraints.teaching.table import ROWS, read_rows
from solver.family import prepare


def check_a_table(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check a table of domains, and name the first wrong cell and the rule or slip behind it."""
    text, rows = options.pop(TABLE.name, ""), read_rows(options.pop(ROWS.name, ""))
    checked = check_table(prepare(kind, options), text, rows)
    told = [checked.reason, checked.advice, *(f"  {as_flags(m.changes)}" for m in checked.matches)]
    output(json.dumps(checked.result()) if as_json else "\n".join(map(str, filter(None, told))))
    return checked.correct
