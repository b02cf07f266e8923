"""What `check` does for a path search."""

import json
from collections.abc import Iterator

import click

from searchscope.cli.base import as_flags, output
from solver import InputError, check_code
from solver.family import prepare
from solver.own_search.loading import CODE
from solver.teaching.check import Check, check_order
from solver.teaching.orders import ANSWER
from solver.text.messages import Message, excerpt, msg


def _explain(checked: Check, advice: Message | None) -> Iterator[object]:
    if checked.frontier:
        waiting = "; ".join(map(excerpt, checked.frontier))
        yield msg("The frontier at that point, next node first: {waiting}", waiting=waiting)
    if advice:
        yield advice
    yield from (f"  {as_flags(changes)}" for changes in checked.matches)


def _check_code(kind: str, options: dict[str, str], as_json: bool) -> bool:
    if ANSWER.name in options:
        raise InputError(ANSWER.name, msg("Give an order or your code, and not both."))
    watched = check_code(options.pop(CODE.name), kind, **options)
    click.echo(watched.seen.output, nl=False, err=True)
    explanation = _explain(watched.check, watched.advice) if watched.advice else ()
    lines = [watched.reason, *explanation, *watched.notes]
    output(json.dumps(watched.result()) if as_json else "\n".join(map(str, lines)))
    return watched.correct


def check_an_order(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check an expansion order, or that of your own code, and say where it first differs."""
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
