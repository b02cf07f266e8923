"""Answers the page's requests with the same Flask app that a server runs."""

import gc
import json
import os
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from flask import Flask, request
from pyodide.ffi import to_js
from werkzeug.test import EnvironBuilder, run_wsgi_app

from searchscope.app import create_app
from searchscope.browser.parts import need
from searchscope.browser.services import BrowserServices
from searchscope.browser.waiting import patiently
from searchscope.help import manual
from searchscope.web.site import SCRIPT_ROOT, Site

FOR_A_PHONE = {"CACHE_MEGABYTES": 150, "STORE_MEGABYTES": 200, "PATIENCE_SECONDS": 3}


@cache
def _load_manual() -> None:
    need("manual")
    manual.documents.cache_clear()


def _fetch_manual_for_help() -> None:
    if request.endpoint == "help.page":
        _load_manual()


def _respond(app: Flask, method: str, address: str, headers: Any, body: bytes) -> Any:
    path, _, query = address.partition("?")
    incoming = EnvironBuilder(path, None, query, method, headers=headers, data=body)
    environ = incoming.get_environ() | {"SCRIPT_NAME": SCRIPT_ROOT}
    chunks, status, outgoing = run_wsgi_app(app, environ, buffered=True)
    return to_js([int(status[:3]), list(map(list, outgoing)), b"".join(chunks)])


def create_answerer(settings: str, address: str) -> Callable[..., Awaitable[Any]]:
    """`address` is the site's. The function gives a response's status, headers and body."""
    given = json.loads(settings)
    site = Site(address, given["uploads"], given["version"])
    folders = {"DATA_DIR": os.environ["SEARCHSCOPE_DATA_DIR"], "LESSONS": "/course/lessons"}
    # A stream would keep the one thread from all else, so the page asks for each frame.
    app = create_app({"SITE": site, "MOST_STREAMS": 0, **folders, **FOR_A_PHONE}, BrowserServices)
    app.before_request(_fetch_manual_for_help)
    gc.freeze()

    async def answer(asked: Any, signal: Any) -> Any:
        parts = asked.method, asked.address, asked.headers.to_py(), asked.body.to_bytes()
        return await patiently(lambda: _respond(app, *parts), lambda: signal.aborted)

    return answer
