"""Answers to requests that cannot be met: JSON for the API, and a page for people."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, SecurityError

from searchscope.runtime.errors import Busy, Unavailable
from searchscope.web.tools import in_place
from solver import InputError
from solver.formats.files import TOO_LARGE
from solver.text.messages import Message, msg

routes = Blueprint("failures", __name__)

RETRY_SECONDS = 2


def _answer(
    message: Message, status: int, *, auto_retry: bool = False, **fields: str
) -> ResponseReturnValue:
    headers = {"Retry-After": str(RETRY_SECONDS)} if status == 503 else {}
    if request.path.startswith("/api/") or request.method == "POST" or in_place():
        return {"error": str(message), **fields}, status, headers
    # Retry automatically only when busy: work that crashed or timed out would do so again.
    headers |= {"Refresh": str(RETRY_SECONDS)} if auto_retry else {}
    return render_template("failure.html", message=message, retry=status == 503), status, headers


@routes.app_errorhandler(InputError)
def bad_input(error: InputError) -> ResponseReturnValue:
    return _answer(error.message, 400, option=error.option)


@routes.app_errorhandler(Unavailable)
def unavailable(error: Unavailable) -> ResponseReturnValue:
    return _answer(error.message, 503, auto_retry=isinstance(error, Busy))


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
