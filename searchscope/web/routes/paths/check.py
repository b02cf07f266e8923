"""Check my order."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.teaching.checking import check_as_json, check_page, of_any_length
from searchscope.web.tools import path_tool
from solver.teaching.alternatives import describe_match
from solver.teaching.check import Check, Checker, TooMuchWork, check_order
from solver.teaching.orders import ANSWER
from solver.text.messages import msg

routes = Blueprint("check", __name__)
TOOL = path_tool(
    6, "check.page", msg("Check my order"), options=of_any_length(ANSWER), menu="practise"
)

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
    return check_as_json(kind, (ANSWER,), _checked)


@routes.get("/<problem:kind>/check")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    return check_page(TOOL, kind, "teaching/check.html", _checked, describe_match=describe_match)
