"""What `check` does for a game tree."""

import json
from collections.abc import Iterator

from searchscope.cli.base import as_flags, output
from solver.family import prepare
from solver.games.teaching.answers import ANSWER_OPTIONS
from solver.games.teaching.check import Check, check_tree
from solver.text.messages import sentences


def _explain(checked: Check) -> Iterator[object]:
    yield from filter(None, [checked.reason, checked.advice])
    for match in checked.matches.found:
        flags = f"{as_flags(match.changes)}: " if match.changes else ""
        yield f"  {flags}{sentences(*match.meanings)}"
    yield from filter(None, [*checked.notes, checked.unchecked])


def check_a_tree(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check a game tree's values and pruned leaves, and name the rule or slip that gives them."""
    values, pruned = (options.pop(option.name, "") for option in ANSWER_OPTIONS)
    checked = check_tree(prepare(kind, options), values, pruned)
    output(json.dumps(checked.result()) if as_json else "\n".join(map(str, _explain(checked))))
    return checked.correct
