"""Every algorithm on one problem, in a table."""

import math
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import search_options
from searchscope.web.services import services
from searchscope.web.tools import Tool, in_background, tool_page
from solver.algorithms import ALGORITHMS, Algorithm
from solver.errors import InputError
from solver.run import Run
from solver.text.messages import Message, counted, msg

routes = Blueprint("table", __name__)
TOOL = Tool(3, "table.page", msg("All algorithms"), hides=("algorithm",))

NOTABLY_LESS = 0.98
WIDEST_LINEAR = 100
"""Past this ratio of work, all bars but the longest would be slivers."""
MAX_AT_ONCE = 2
"""One table leaves workers' places free for other visitors."""
STOPPED: dict[str | None, Message] = {
    "max_steps": msg("stopped at the step limit"),
    "max_seconds": msg("stopped at the time limit"),
    "memory": msg("stopped at the memory limit"),
}


@dataclass(frozen=True)
class Summary:
    """A run without its trace, so that nine long ones fit in the cache together."""

    cost: int | None
    best_cost: int | None
    verdict: Message
    reason: Message
    expanded: int
    max_frontier: int
    seconds: float
    nbytes: int = 2000

    @classmethod
    def of(cls, run: Run) -> "Summary":
        verdict, headline = run.verdict, run.verdict.headline
        if run.search.rules.solutions:
            headline = counted("{n:,} solution", "{n:,} solutions", len(run.trace.solutions))
        elif verdict.path and run.problem.solutions_cost_alike:
            headline = msg("solved")
        return cls(
            verdict.path.cost if verdict.path else None,
            verdict.best.cost if verdict.best else None,
            STOPPED.get(run.recording.stopped_by, headline),
            verdict.reason,
            run.expanded,
            run.max_frontier,
            run.recording.seconds,
        )


def summarise(search: Algorithm) -> Summary:
    return Summary.of(Run.of(search))


@dataclass
class Row:
    algorithm: type[Algorithm]
    summary: Summary | None = None
    refusal: Message | None = None
    standing: str = ""
    remark: Message | None = None


def _rows(kind: str) -> list[Row]:
    runs, rows, working = services().runs, [], 0
    for name, algorithm in ALGORITHMS.items():
        rows.append(row := Row(algorithm))
        try:
            key, search = runs.search(kind, {**search_options(request.args), "algorithm": name})
            row.summary = services().jobs.recall(("summary", key))
            if not row.summary and (live := runs.begin(key, search)).finished:
                row.summary = Summary.of(live.run)
            if not row.summary and working < MAX_AT_ONCE:
                row.summary = in_background(("summary", key), partial(summarise, search))
                working += row.summary is None
        except InputError as error:
            row.refusal = error.message
    return rows


def judge_rows(rows: list[Row]) -> Row | None:
    """Say how each answer compares with a cheapest one. Gives the row that sets the standard."""
    found = [(row, row.summary) for row in rows if row.summary and row.summary.cost is not None]
    cheapest = [(row, summary) for row, summary in found if summary.cost == summary.best_cost]
    if not cheapest:
        return None
    standard, usual = min(cheapest, key=lambda pair: pair[0].algorithm.name != "ucs")
    for row, summary in found:
        less = summary.expanded < usual.expanded * NOTABLY_LESS
        if row is standard:
            row.standing, row.remark = "standard", msg("the standard")
        elif summary.cost != usual.cost:
            row.standing = "worse"
            row.remark = msg("less work, worse answer") if less else msg("no saving, worse answer")
        elif less:
            row.standing, row.remark = "better", msg("less work, same answer")
        else:
            row.standing, row.remark = "standard", msg("no saving, same answer")
    return standard


@routes.get("/<problem:kind>/table")
def page(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, _: object) -> dict[str, object]:
        rows = _rows(kind)
        standard = None if search.rules.solutions else judge_rows(rows)
        work = [row.summary.expanded + 1 for row in rows if row.summary] or [1]
        wide = max(work) > WIDEST_LINEAR * min(work)
        bars = {"logarithmic": wide, "length": math.log1p if wide else float}
        return {"rows": rows, "standard": standard, "problem": search.problem, **bars}

    return tool_page(TOOL, kind, "table.html", build)
