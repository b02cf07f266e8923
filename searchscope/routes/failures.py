"""Answers to requests that cannot be met: JSON for the API, and a page for people."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, SecurityError

from searchscope.tools import in_place
from searchscope.workers import Unavailable
from solver.errors import InputError
from solver.messages import Message, msg
from solver.sources import TOO_LARGE

routes = Blueprint("failures", __name__)


def _answer(message: Message, status: int, **fields: str) -> ResponseReturnValue:
    headers = {"Retry-After": "2"} if status == 503 else {}
    if request.path.startswith("/api/") or request.method == "POST" or in_place():
        return {"error": str(message), **fields}, status, headers
    return render_template("failure.html", message=message, retry=status == 503), status, headers


@routes.app_errorhandler(InputError)
def bad_input(error: InputError) -> ResponseReturnValue:
    return _answer(error.message, 400, option=error.option)


@routes.app_errorhandler(Unavailable)
def unavailable(error: Unavailable) -> ResponseReturnValue:
    return _answer(error.message, 503)


@routes.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, SecurityError):
        why = msg("This server does not answer to that name. See SEARCHSCOPE_TRUSTED_HOSTS.")
        return str(why), 400, {"Content-Type": "text/plain; charset=utf-8"}
    if error.code == 413:
        return _answer(TOO_LARGE, 413, option="file")
    if error.code == 404:
        return _answer(msg("There is no such page."), 404)
    return _answer(msg("The request failed: {reason}.", reason=error.name), error.code or 500)
