"""Check my order."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import search_options
from searchscope.web.frames import requested_frame
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import in_place, path_tool, tool_page
from solver import InputError
from solver.algorithms import Algorithm
from solver.family import options_for
from solver.formats.files import MAX_BYTES
from solver.options import parse_options
from solver.teaching.alternatives import describe_match
from solver.teaching.check import Check, Checker, TooMuchWork, check_order
from solver.teaching.orders import ANSWER
from solver.text.messages import msg

routes = Blueprint("check", __name__)
# The page accepts any length and lets the check refuse it, so that a long answer stays in its box.
_ANY_ANSWER = replace(ANSWER, longest=MAX_BYTES)
TOOL = path_tool(6, "check.page", msg("Check my order"), options=(_ANY_ANSWER,), menu="practise")

QUICK_STATES, QUICK_CHARACTERS, QUICK_EVENTS = 5000, 1000, 40_000


def _checked(kind: str, options: dict[str, str], answer: str) -> Check:
    """A short answer is checked without a worker, so that a whole class can ask at once."""
    key, search = services().runs.search(kind, options)
    problem, answer = search.problem, ANSWER.parse(answer)
    small = len(problem.all_states() or ()) <= QUICK_STATES and len(answer) <= QUICK_CHARACTERS
    if small and problem.is_prepared():
        checker = services().cached(("checker", key), Checker)
        with suppress(TooMuchWork):
            return checker.check(search, answer, options, QUICK_EVENTS)
    work = partial(check_order, search, answer, options)
    return services().wait_for(("check", key, answer, frozenset(options.items())), work)


@routes.get("/api/<paths:kind>/check")
def api(kind: str) -> dict[str, Any]:
    options = request.args.to_dict()
    parse_options((ANSWER, *options_for(kind)), options)
    answer = options.pop(ANSWER.name, "")
    return _checked(kind, options, answer).result()


@routes.get("/<problem:kind>/check")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    options = search_options(request.args)
    answer = options.pop(ANSWER.name, "")
    shown: dict[str, object] = {"answer": answer, "describe_match": describe_match}

    def build(search: Algorithm, _: object) -> dict[str, object]:
        step = 0
        try:
            if answer.strip():
                shown["checked"] = checked = _checked(kind, options, answer)
                step = checked.step
        except InputError as error:
            shown["mistake"] = error.message
        return {**shown, "frame": requested_frame(kind, {**options, "step": str(step)}, wait=10)}

    response = tool_page(TOOL, kind, "teaching/check.html", build)
    refused = isinstance(response, str) and "mistake" in shown and not in_place()
    return (str(response), 400) if refused else response
