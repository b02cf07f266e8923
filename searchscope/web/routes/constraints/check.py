"""Check my table: the domains after each assignment, or those that AC-3 leaves."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from searchscope.teaching.constraints.grid import Grid
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.teaching.checking import check_as_json, check_page, of_any_length
from searchscope.web.tools import constraint_tool
from solver.constraints.teaching.answers import TABLE, join_boxes
from solver.constraints.teaching.check import ANSWER_OPTIONS, Check, check_table
from solver.constraints.teaching.table import (
    MAX_ROWS,
    ROWS,
    is_quick,
    read_rows,
    refuse_unless_by_hand,
)
from solver.text.messages import msg

routes = Blueprint("constraint_check", __name__)
TOOL = constraint_tool(
    6,
    "constraint_check.page",
    msg("Check my table"),
    options=(*of_any_length(TABLE), ROWS),
    menu="practise",
)

_BOXES = [f"row{number}" for number in range(MAX_ROWS + 1)]


def _checked(kind: str, options: dict[str, str], table: str, rows: str) -> Check:
    """A small problem is checked without a worker, so that a whole class can ask at once."""
    key, search = services().runs.search(kind, options)
    refuse_unless_by_hand(search)
    work = partial(check_table, search, table, read_rows(rows))
    return work() if is_quick(search) else services().wait_for(("check", key, table, rows), work)


@routes.get("/api/<constraints:kind>/check")
def api(kind: str) -> dict[str, Any]:
    return check_as_json(kind, ANSWER_OPTIONS, _checked)


@routes.get("/<constraints:kind>/check")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    sent = request.args
    if any(name in sent for name in _BOXES):
        # The form has a field for each box. An address has one option, as a command does.
        options = {name: text for name, text in sent.items() if name not in _BOXES}
        options[TABLE.name] = join_boxes(sent.getlist(name) for name in _BOXES if name in sent)
        return redirect(f"{url_for('.page', kind=kind)}?{urlencode(options)}")
    return check_page(
        TOOL, kind, "constraints/check.html", _checked, refuse_unless_by_hand, grid_of=Grid
    )
