"""The language and the theme. Any URL may set them, and a cookie then remembers them."""

from collections.abc import Callable, Iterable
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from flask import Flask, Response, request
from werkzeug.wrappers import Request
from werkzeug.wsgi import ClosingIterator

from solver import InputError
from solver.languages import LANGUAGE, catalogue
from solver.options import Choice
from solver.text.messages import language, msg, translations

THEME = Choice(
    "theme",
    msg("Theme"),
    msg("A page follows the system's unless this is given."),
    choices={"light": msg("Light"), "dark": msg("Dark")},
)
PREFERENCES = (LANGUAGE, THEME)
YEAR = 365 * 24 * 3600
_KEY = "searchscope.preferences"

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]


@dataclass
class _Preferences:
    asked: dict[str, str] = field(default_factory=dict)
    in_force: dict[str, str] = field(default_factory=dict)
    mistake: InputError | None = None


def _take_preferences(environ: dict[str, Any]) -> _Preferences:
    """Read the preferences, and remove them from the query string so that no route sees them."""
    incoming, found = Request(environ, populate_request=False), _Preferences()
    # Take the first supported language. best_match would rank a later "en" above "ja-JP".
    accepted = (tag[:2].lower() for tag, quality in incoming.accept_languages if quality)
    found.in_force["lang"] = next((tag for tag in accepted if tag in LANGUAGE.choices), "en")
    for option in PREFERENCES:
        if incoming.cookies.get(option.name) in option.choices:
            found.in_force[option.name] = incoming.cookies[option.name]
        try:
            if text := incoming.args.get(option.name):
                found.in_force[option.name] = found.asked[option.name] = option.parse(text)
        except InputError as error:
            found.mistake = error
    pairs = environ.get("QUERY_STRING", "").split("&")
    names = [option.name for option in PREFERENCES]
    environ["QUERY_STRING"] = "&".join(p for p in pairs if p.partition("=")[0] not in names)
    return found


def _in_the_visitors_language(app: Application) -> Application:
    def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        preferences = environ[_KEY] = _take_preferences(environ)
        # Use a separate context, because a stream is still being written after its view returns.
        context = copy_context()
        context.run(translations.set, catalogue(preferences.in_force["lang"]))
        body = context.run(app, environ, start_response)
        chunks = iter(partial(context.run, next, iter(body), None), None)
        close: Callable[[], None] = getattr(body, "close", lambda: None)
        return ClosingIterator(chunks, lambda: context.run(close))

    return application


def _preferences() -> _Preferences:
    return cast(_Preferences, request.environ.get(_KEY, _Preferences()))


def theme() -> str | None:
    return _preferences().in_force.get("theme")


def _refuse_mistake() -> None:
    if mistake := _preferences().mistake:
        raise mistake


def _remember(response: Response) -> Response:
    if request.endpoint != "static" and not response.cache_control.immutable:
        response.vary.update(("Accept-Language", "Cookie"))
    if response.mimetype == "text/html":
        for name, value in _preferences().asked.items():
            response.set_cookie(name, value, YEAR, samesite="Lax")
    return response


def follow_preferences(app: Flask) -> None:
    app.wsgi_app = _in_the_visitors_language(app.wsgi_app)  # type: ignore[assignment]
    app.before_request(_refuse_mistake)
    app.after_request(_remember)
    app.jinja_env.globals.update(language=language, theme=theme)
