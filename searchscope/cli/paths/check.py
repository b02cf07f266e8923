"""Commands that check answers."""

import json
from collections.abc import Iterator

from searchscope.cli.base import for_each_problem, output
from solver.family import prepare
from solver.teaching.check import ANSWER, Check, check_order
from solver.text.messages import excerpt, msg


def _describe(checked: Check) -> Iterator[object]:
    yield checked.reason
    if checked.frontier:
        waiting = "; ".join(map(excerpt, checked.frontier))
        yield msg("The frontier then, in the order of taking: {waiting}", waiting=waiting)
    if checked.advice:
        yield checked.advice
    for changes in checked.matches:
        flags = (
            f"--{name.replace('_', '-')} {value}"
            if value
            else str(msg("(without --{flag})", flag=name.replace("_", "-")))
            for name, value in changes.items()
        )
        yield "  " + " ".join(flags)


@for_each_problem("check", ANSWER, family="paths")
def check(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check an expansion order, and say where it first departs from the search."""
    answer = options.pop(ANSWER.name, "")
    checked = check_order(prepare(kind, options), answer, options)
    lines = [json.dumps(checked.result())] if as_json else _describe(checked)
    output("\n".join(map(str, lines)))
    return checked.correct


COMMANDS = [check]
