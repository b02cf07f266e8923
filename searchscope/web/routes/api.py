"""Results as JSON."""

import json
from contextlib import ExitStack
from typing import Any

from flask import Blueprint, Response, request

from searchscope.web.services import finished_run, waiting

routes = Blueprint("api", __name__, url_prefix="/api")

SHORT_STEPS = 400


@routes.get("/<problem:kind>")
def solve(kind: str) -> dict[str, Any]:
    return finished_run(kind, request.args).result()


@routes.get("/<problem:kind>/steps")
def steps(kind: str) -> Response:
    run = finished_run(kind, request.args)
    lines = (json.dumps(step) + "\n" for step in run.steps())
    response, held = Response(lines, mimetype="application/jsonl"), ExitStack()
    if run.trace.steps > SHORT_STEPS:  # A long reply holds its thread until it is read.
        held.enter_context(waiting())
        response.call_on_close(held.close)
    return response
