"""Backtracking under every inference and every order, in one table."""

from collections.abc import Hashable
from functools import partial
from typing import Any, cast

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.sides import PREFIX
from searchscope.exports.spreadsheet import write_csv
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import constraint_tool, tool_page
from solver.constraints.algorithms.backtracking import Backtracking
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.run import ConstraintRun
from solver.constraints.teaching import work
from solver.constraints.teaching.work import STEPS_EACH, Work, WorkTable, measure, tabulate
from solver.options import parse_options
from solver.text.messages import msg

routes = Blueprint("constraint_work", __name__)
TOOL = constraint_tool(
    3,
    "constraint_work.page",
    msg("Work side by side"),
    options=(STEPS_EACH,),
    hides=("algorithm",),
    presents=True,
)

MAX_AT_ONCE = 2
"""One table runs only this many searches at a time, to leave workers for other visitors."""


def _key(search: ConstraintSearch) -> Hashable:
    return "work", search.problem.text, search.rules


def _at_once(search: ConstraintSearch) -> Work | None:
    """A run's work, if it is cached or is too little to need a worker."""
    host, key = services(), _key(search)
    if (known := host.recall(key)) is None and (
        run := host.runs.begin((key, "run"), search)
    ).finished:
        host.keep(key, known := Work.of(cast(ConstraintRun, run)))
    return cast(Work | None, known)


def _table_so_far(search: ConstraintSearch, steps_each: int) -> WorkTable:
    working = 0

    def work_of(each: ConstraintSearch) -> Work | None:
        nonlocal working
        if (known := _at_once(each)) is None and working < MAX_AT_ONCE:
            known = services().poll(_key(each), partial(measure, each))
            working += known is None
        return known

    return tabulate(search, steps_each, work_of)


def _whole_table(kind: str) -> WorkTable:
    def work_of(each: ConstraintSearch) -> Work:
        return _at_once(each) or services().wait_for(_key(each), partial(measure, each))

    options = request.args.to_dict()
    asked = parse_options([STEPS_EACH], {STEPS_EACH.name: options.pop(STEPS_EACH.name, "")})
    search = services().runs.search(kind, options)[1]
    return tabulate(search, asked.get(STEPS_EACH.name, STEPS_EACH.default), work_of)


@routes.get("/api/<constraints:kind>/work")
def api(kind: str) -> dict[str, Any]:
    return _whole_table(kind).result()


@routes.get("/api/<constraints:kind>/work.csv")
def spreadsheet(kind: str) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="work.csv"'}
    return Response(write_csv(_whole_table(kind).cells()), mimetype="text/csv", headers=headers)


@routes.get("/<constraints:kind>/work")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: ConstraintSearch, asked: dict[str, Any]) -> dict[str, object]:
        table = _table_so_far(search, asked[STEPS_EACH.name])
        higher = min(10 * table.max_steps, search.rules.max_steps, STEPS_EACH.high)
        return {
            "table": table,
            "work": work,
            "current": {each.name: getattr(search.rules, each.name) for each in work.SWITCHES},
            "backtracks": isinstance(search, Backtracking),
            "as_second": lambda settings: {PREFIX + n: v for n, v in settings.items()},
            "higher_limit": higher if table.is_cut_short and higher > table.max_steps else None,
        }

    return tool_page(TOOL, kind, "constraints/work.html", build)
