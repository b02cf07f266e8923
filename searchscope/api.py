"""Results as JSON."""

import json
from typing import Any

from flask import Blueprint, Response, request

from searchscope.services import finished_run

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.get("/<problem:kind>")
def solve(kind: str) -> dict[str, Any]:
    return finished_run(kind, request.args).run.result()


@routes.get("/<problem:kind>/steps")
def steps(kind: str) -> Response:
    run = finished_run(kind, request.args).run
    return Response((json.dumps(step) + "\n" for step in run.steps()), mimetype="application/jsonl")
