"""Check my answer: the values of a game tree's nodes, and its pruned leaves."""

from functools import partial
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.teaching.checking import check_as_json, check_page, of_any_length
from searchscope.web.tools import game_tool
from solver.games.teaching.answers import ANSWER_OPTIONS, PRUNED, VALUES
from solver.games.teaching.check import Check, check_tree, refuse_unless_by_hand
from solver.text.messages import msg

routes = Blueprint("game_check", __name__)
TOOL = game_tool(
    6,
    "game_check.page",
    msg("Check my answer"),
    kinds=("game",),
    options=of_any_length(*ANSWER_OPTIONS),
    menu="practise",
)

QUICK_NODES = 200


def _checked(kind: str, options: dict[str, str], values: str, pruned: str) -> Check:
    """A small tree is checked without a worker, so that a whole class can ask at once."""
    key, search = services().runs.search(kind, options)
    refuse_unless_by_hand(search)
    work = partial(check_tree, search, VALUES.parse(values), PRUNED.parse(pruned))
    if len(search.problem.players) <= QUICK_NODES:
        return work()
    return services().wait_for(("check", key, values, pruned), work)


@routes.get("/api/<games:kind>/check")
def api(kind: str) -> dict[str, Any]:
    return check_as_json(kind, ANSWER_OPTIONS, _checked)


@routes.get("/<games:kind>/check")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    return check_page(TOOL, kind, "games/check.html", _checked, refuse_unless_by_hand)
