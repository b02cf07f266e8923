"""My code. The server only sends the page: a visitor's code stays in their browser."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import read_view
from searchscope.teaching import starters
from searchscope.web.page_cache import cached_page
from searchscope.web.tools import path_tool, tool_page
from solver.algorithms import Algorithm
from solver.options import Choice, Switch
from solver.own_search import ALGORITHM, ESTIMATES, faults
from solver.own_search.guard import SILENT_SECONDS, Place
from solver.own_search.loading import MAX_BYTES
from solver.text.messages import listed, msg

routes = Blueprint("own_search", __name__)

STARTER = Choice(
    "starter",
    msg("Starter"),
    msg("The starter, or the lesson's draft, to show in the editor."),
    choices={name: listed([name + ".py"]) for name in starters.NAMES},
)
# A graph already has an option called `estimates`.
COPES = Choice(
    "copes", ESTIMATES.label, ESTIMATES.help, ESTIMATES.default, choices=ESTIMATES.choices
)
BESIDE = Switch("beside", msg("Side by side"), msg("Draw the reference beside the replay."), False)
TOOL = path_tool(
    7, "own_search.page", msg("My code"), options=(STARTER, COPES, BESIDE), menu="practise"
)


@routes.get("/<problem:kind>/code")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, asked: dict[str, Any]) -> dict[str, object]:
        query = {name: text for name, text in request.args.items() if name not in asked}
        place = Place("{file}", "{line}")  # type: ignore[arg-type]  # The page fills these in.
        return {
            "view": read_view(kind, query),
            "starters": starters.starters(),
            "asked": asked,
            "copes": COPES,
            "testable": ALGORITHM.choices,
            "limits": {"bytes": MAX_BYTES, "silentSeconds": SILENT_SECONDS},
            "stuck": faults.stuck(place).why,
            "crashed": faults.crashed(place).why,
        }

    return tool_page(TOOL, kind, "own_search/page.html", build)
