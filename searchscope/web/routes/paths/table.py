"""Every algorithm on one problem, in a table."""

import math
from functools import partial
from typing import cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.paths.summary import Row, Summary, judge_rows, summarise
from searchscope.explorer.view import search_options
from searchscope.web.services import services
from searchscope.web.tools import path_tool, tool_page
from solver import InputError, Run
from solver.algorithms import ALGORITHMS, Algorithm
from solver.text.messages import msg

routes = Blueprint("table", __name__)
TOOL = path_tool(3, "table.page", msg("All algorithms"), hides=("algorithm",))

WIDEST_LINEAR = 100
"""Above this ratio of work, the bars use a logarithmic scale."""
MAX_AT_ONCE = 2
"""One table runs only this many searches at a time, to leave workers for other visitors."""


def _rows(kind: str) -> list[Row]:
    runs, rows, working = services().runs, [], 0
    for name, algorithm in ALGORITHMS.items():
        rows.append(row := Row(algorithm))
        try:
            key, search = runs.search(kind, {**search_options(request.args), "algorithm": name})
            row.summary = services().jobs.recall(("summary", key))
            if not row.summary and (run := runs.begin(key, search)).finished:
                row.summary = Summary.of(cast(Run, run))
            if not row.summary and working < MAX_AT_ONCE:
                row.summary = services().poll(("summary", key), partial(summarise, search))
                working += row.summary is None
        except InputError as error:
            row.refusal = error.message
    return rows


@routes.get("/<problem:kind>/table")
def page(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, _: object) -> dict[str, object]:
        rows = _rows(kind)
        standard = None if search.rules.solutions else judge_rows(rows)
        work = [row.summary.expanded + 1 for row in rows if row.summary] or [1]
        wide = max(work) > WIDEST_LINEAR * min(work)
        bars = {"logarithmic": wide, "length": math.log1p if wide else float}
        return {"rows": rows, "standard": standard, "problem": search.problem, **bars}

    return tool_page(TOOL, kind, "paths/table.html", build)
