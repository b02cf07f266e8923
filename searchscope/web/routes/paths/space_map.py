"""Questions about a whole space: its map by depth, and the audit of a heuristic."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.paths.heuristic_panel import audit_of
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import NO_SEARCH, path_tool, tool_page
from solver import audit_heuristic
from solver.algorithms import Algorithm
from solver.analysis.true_costs import MAX_LISTED
from solver.options import Whole
from solver.space_map import check_size, map_space
from solver.text.messages import msg

routes = Blueprint("map", __name__)
TOOL = path_tool(
    4,
    "map.page",
    msg("States by depth"),
    options=(
        Whole("depth", msg("Depth"), msg("The depth to list."), high=MAX_LISTED),
        Whole(
            "first",
            msg("First"),
            msg("How many states to skip at the start of the list."),
            0,
            high=MAX_LISTED,
        ),
    ),
    hides=NO_SEARCH,
)

PAGE_OF_STATES = 24
MAX_BARS = 48
PLOT_WIDTH, PLOT_HEIGHT = 840, 190


@dataclass(frozen=True)
class Bar:
    depths: range
    count: int
    x: float
    width: float
    height: float


def _bars(levels: list[int]) -> list[Bar]:
    """One for each depth, or for each run of depths where there are very many."""
    span = math.ceil(len(levels) / MAX_BARS)
    runs = [range(at, min(at + span, len(levels))) for at in range(0, len(levels), span)]
    counts = [sum(levels[run.start : run.stop]) for run in runs]
    width = min(70, PLOT_WIDTH / len(runs))
    left = (PLOT_WIDTH - width * len(runs)) / 2
    return [
        Bar(run, count, left + index * width, width, max(1.5, PLOT_HEIGHT * count / max(counts)))
        for index, (run, count) in enumerate(zip(runs, counts, strict=True))
    ]


@routes.get("/<problem:kind>/map")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, asked: dict[str, Any]) -> dict[str, object]:
        problem = search.problem
        check_size(problem)
        space = services().poll(("map", problem), partial(map_space, problem), wait=0.3)
        if space is None:
            return {}
        deepest = len(space.levels) - 1
        depth = deepest if asked["depth"] is None else min(asked["depth"], deepest)
        first = min(asked["first"], space.levels[depth] - 1)
        return {
            "problem": problem,
            "scene": services().scene(problem),
            "space": space,
            "bars": _bars(space.levels),
            "depth": depth,
            "first": first,
            "page_size": PAGE_OF_STATES,
            "states": space.store.at_depth(depth, slice(first, first + PAGE_OF_STATES)),
        }

    return tool_page(TOOL, kind, "paths/map.html", build)


@routes.get("/api/<paths:kind>/audit")
def audit(kind: str) -> dict[str, Any]:
    host, problem = services(), services().runs.problem(kind, request.args)
    work = partial(audit_heuristic, problem)
    return (audit_of(problem, host) or host.wait_for(("audit", problem), work)).result(problem)


@routes.get("/api/<paths:kind>/map")
def api(kind: str) -> dict[str, Any]:
    problem = services().runs.problem(kind, request.args)
    check_size(problem)
    return services().wait_for(("map", problem), partial(map_space, problem)).result(problem)
