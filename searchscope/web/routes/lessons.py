"""Guided lessons: a paragraph and a question above a live page."""

from functools import cache, partial
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from flask import Blueprint, abort, current_app, render_template, request
from werkzeug.exceptions import HTTPException

from searchscope.explorer.sides import split_sides
from searchscope.explorer.view import EMBED, VIEW_OPTIONS, read_view, search_options
from searchscope.teaching.lesson import (
    BUILT_IN,
    MAX_LINKS,
    Lesson,
    Link,
    lesson_files,
    pasted_kinds,
    read_lesson,
)
from searchscope.web.guard import LOOPBACK_NAMES
from searchscope.web.preferences import PREFERENCES
from searchscope.web.services import services
from searchscope.web.tools import Tool
from solver import InputError
from solver.family import is_built_in, options_for
from solver.options import Whole, parse_options
from solver.text.messages import Message, excerpt, language, msg

routes = Blueprint("lessons", __name__)

COURSE = (BUILT_IN / "order.txt").read_text().split()
"""The built-in lessons, in the order to take them."""
STOP = Whole("stop", msg("Stop"), msg("The stop to show."), 1, low=1, high=MAX_LINKS)


def _check_options(tool: Tool, kind: str, query: dict[str, str]) -> None:
    """Raises the error that the page would show for these options, without searching."""
    parse_options(
        tool.options, {o.name: query.pop(o.name) for o in tool.options if o.name in query}
    )
    for side in split_sides(query) if tool.endpoint == "compare.page" else [query]:
        read_view(kind, side)
        services().runs.search(kind, search_options(side))


def follow(address: str) -> Link:
    """An address on another server counts as ours if it has one of our paths and options."""
    try:
        parts = urlsplit(f"//{address}" if address.startswith(("localhost:", "127.")) else address)
        if published := parts.fragment.startswith("/"):  # A site has our address after its #.
            inner = urlsplit(parts.fragment)
            parts = parts._replace(path=inner.path, query=inner.query)
    except ValueError:
        return Link(mistake=msg("“{address}” is not an address.", address=excerpt(address)))
    path = "/" + parts.path.removeprefix(request.script_root).strip("/")
    here = parts.hostname in LOOPBACK_NAMES or parts.netloc == request.host
    elsewhere = bool(parts.scheme or parts.netloc) and not here
    missing = msg("Searchscope has no page “{path}”.", path=excerpt(unquote(path)))
    try:
        endpoint, values = current_app.url_map.bind("").match(unquote(path))
    except HTTPException:
        return Link() if elsewhere else Link(mistake=missing)
    if "kind" not in values and (elsewhere or endpoint.startswith("lessons.")):
        return Link()
    if elsewhere and not published:
        known = (*VIEW_OPTIONS, *options_for(values["kind"]))
        if dict(parse_qsl(parts.query)).keys().isdisjoint(option.name for option in known):
            return Link()
    # The page is shown in its reader's language and theme, not its author's.
    personal = tuple(f"{option.name}=" for option in PREFERENCES)
    query = "&".join(pair for pair in parts.query.split("&") if not pair.startswith(personal))
    page = request.script_root + path + (f"?{query}" if query else "")
    tools: list[Tool] = current_app.jinja_env.globals["TOOLS"]  # type: ignore[assignment]
    for tool in (tool for tool in tools if tool.endpoint == endpoint):
        if not tool.serves(values["kind"]):
            return Link(mistake=missing)
        try:
            _check_options(tool, values["kind"], dict(reversed(parse_qsl(query))))
        except InputError as error:
            why = msg("In the link, “{option}” is wrong. {why}", why=error.message)
            return Link(page, why.using(option=excerpt(error.option)))
    return Link(page)


_built_in_files = cache(partial(lesson_files, BUILT_IN))
_pasted_kinds = cache(pasted_kinds)


def _course() -> dict[str, dict[str, Path]]:
    """The built-in lessons, without those whose problem is displaced."""
    files = _built_in_files()
    return {
        name: files[name]
        for name in COURSE
        if name in files and all(map(is_built_in, _pasted_kinds(files[name]["en"])))
    }


def _files() -> dict[str, dict[str, Path]]:
    """A teacher's lessons come first, and replace built-in ones of the same name."""
    folder = current_app.config.get("LESSONS")
    own = lesson_files(Path(folder)) if folder else {}
    return own | {name: versions for name, versions in _course().items() if name not in own}


def _read(name: str, versions: dict[str, Path]) -> Lesson:
    """A lesson is read again when its file changes, and for as long as it has mistakes."""
    path = versions.get(language()) or next(iter(versions.values()))
    jobs, written = services().jobs, path.stat() if path.exists() else None
    key = "lesson", path, written and (written.st_mtime_ns, written.st_size), request.url_root
    lesson: Lesson | None = jobs.recall(key)
    if lesson is None:
        lesson = read_lesson(name, path, follow)
        if not lesson.mistakes:
            jobs.keep(key, lesson)
    return lesson


def mistakes_in(folder: Path) -> list[Message]:
    """Those of a teacher's lessons, in every language. This needs a request."""
    files = ((name, path) for name, each in lesson_files(folder).items() for path in each.values())
    return [mistake for name, path in files for mistake in read_lesson(name, path, follow).mistakes]


@routes.get("/lessons")
def index() -> str:
    lessons = {name: _read(name, versions) for name, versions in _files().items()}
    return render_template("teaching/lessons.html", lessons=lessons)


@routes.get("/lessons/<name>")
def page(name: str) -> str:
    files = _files()
    lesson = _read(name, files.get(name) or abort(404))
    if not lesson.stops:
        return render_template("teaching/lessons.html", lessons={name: lesson})
    at = min(parse_options([STOP, EMBED], request.args).get("stop", 1), len(lesson.stops))
    following = dict(zip(files, list(files)[1:], strict=False)).get(name)
    return render_template(
        "teaching/lesson.html", name=name, lesson=lesson, at=at, following=following
    )
