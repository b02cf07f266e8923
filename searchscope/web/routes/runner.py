"""The files of the runner. A visitor's code runs in their browser, and never reaches the server.

A published site has these as files, and does not use the routes. See static/runner.js.
"""

import re
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, current_app, request, url_for

from searchscope.packing.kit import AT_START
from searchscope.web.server.runner_parts import (
    Part,
    course_part,
    shared_parts,
    stored_part,
    worker_script,
)
from searchscope.web.services import services
from searchscope.web.versioned import versioned
from solver.formats.store import KEY_LENGTH

routes = Blueprint("runner", __name__, url_prefix="/static/runner")

WORKER_POLICY = "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; connect-src 'self' blob:"
"""A worker takes its policy from its own script. It unpacks Pyodide's files into blobs."""
_GZIPPED = "application/octet-stream"
_STORED_NAME = re.compile(rf"(layout-)?[0-9a-f]{{{KEY_LENGTH}}}\.json")


def _course(kind: str) -> tuple[Part, list[str]]:
    return course_part(kind, current_app.config["PROBLEM_FILES"])


@routes.get("/<problem:kind>.json")
def settings(kind: str) -> tuple[dict[str, Any], dict[str, str]]:
    """What a site has in its index.html. It names a teacher's files only for their own problem."""
    (kit, shared), (own, problems) = shared_parts(), _course(kind)
    parts = {
        name: [url_for(".part", version=version, name=name), len(data)]
        for name, (data, version) in shared.items()
    }
    parts["course"] = [url_for(".course", version=own.version, kind=kind), len(own.data)]
    for_python = {
        "parts": parts,
        "at_start": AT_START,
        "lock": kit.lock,
        "on_demand": kit.on_demand,
        "problems": problems,
        "server_store": url_for(".stored", name=""),
    }
    script = url_for(".worker", version=worker_script().version)
    return {"worker": script, "python": for_python}, {"Cache-Control": "no-cache"}


@routes.get("/<version>/worker.js")
def worker(version: str) -> Response:
    script = worker_script()
    response = versioned(script.data, "text/javascript", is_current=version == script.version)
    response.headers["Content-Security-Policy"] = WORKER_POLICY
    return response


@routes.get("/<version>/<name>.bin")
def part(version: str, name: str) -> Response:
    found = shared_parts()[1].get(name) or abort(404)
    return versioned(found.data, _GZIPPED, is_current=version == found.version)


@routes.get("/<version>/problems/<problem:kind>.bin")
def course(version: str, kind: str) -> Response:
    found, _ = _course(kind)
    return versioned(found.data, _GZIPPED, is_current=version == found.version)


@routes.get("/stored/files/<name>")
def stored(name: str) -> Response:
    """As with a link, the key is all that it takes to read an upload."""
    if not _STORED_NAME.fullmatch(name):
        abort(404)
    store = services().store
    try:
        written = store.file(name).stat().st_mtime_ns
    except OSError:
        written = 0
    pack = partial(stored_part, store, name)
    data = services().render_cache.get_or_render(("stored part", name, written), pack)
    # A missing or damaged file may be uploaded again, so a browser must ask each time.
    response = Response(data, mimetype=_GZIPPED, headers={"Cache-Control": "no-cache"})
    response.set_etag(str(written))
    response.make_conditional(request)
    return response
