"""Results as JSON."""

import json
from contextlib import ExitStack
from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from searchscope.explorer.paths.heuristic_panel import audit_of
from searchscope.runtime.runs import PREVIEW_STEPS
from searchscope.web.services import finished_run, services, waiting
from searchscope.web.tools import awaited
from solver.audit import audit_heuristic

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.get("/<problem:kind>")
def solve(kind: str) -> dict[str, Any]:
    return finished_run(kind, request.args).run.result()


@routes.get("/<problem:kind>/steps")
def steps(kind: str) -> Response:
    run = finished_run(kind, request.args).run
    lines = (json.dumps(step) + "\n" for step in run.steps())
    response, held = Response(lines, mimetype="application/jsonl"), ExitStack()
    if run.trace.steps > PREVIEW_STEPS:  # A long answer keeps its thread until it has been read.
        held.enter_context(waiting())
        response.call_on_close(held.close)
    return response


@routes.get("/<problem:kind>/audit")
def audit(kind: str) -> dict[str, Any]:
    problem = services().runs.problem(kind, request.args)
    found = audit_of(problem) or awaited(("audit", problem), partial(audit_heuristic, problem))
    return found.result(problem)
