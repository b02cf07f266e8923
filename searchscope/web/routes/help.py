"""The manual, the glossary, and one entry of the glossary for a word that was pressed."""

from functools import partial
from urllib.parse import urlsplit, urlunsplit

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from searchscope.help import manual, markdown
from searchscope.help.manual import GLOSSARIES, IMAGE_TYPES, Document
from searchscope.web.guard import LOOPBACK_NAMES
from searchscope.web.page_cache import cached_page
from solver import InputError
from solver.family import all_problems
from solver.text.messages import excerpt, language, msg

routes = Blueprint("help", __name__, url_prefix="/help")


@routes.record
def _make_way(state: BlueprintSetupState) -> None:
    """A user's own problem that is called "help" keeps its addresses, and the manual moves."""
    if "help" in all_problems():
        state.url_prefix = "/help-pages"


def _glossary() -> Document:
    return manual.documents()[GLOSSARIES[language()]]


def _address_of(document: Document) -> str:
    if document.path not in GLOSSARIES.values():
        return url_for("help.page", name=document.name)
    # A link to the English glossary opens the one in the reader's language.
    if document.language in ("en", language()):
        return url_for("help.glossary")
    return url_for("help.glossary", lang=document.language)


def _follow(document: Document, link: str) -> str | None:
    """Where a link in the Markdown leads in this app. None if its file is not installed."""
    parts = urlsplit(link)
    if parts.hostname in LOOPBACK_NAMES:
        return urlunsplit(("", "", request.script_root + (parts.path or "/"), *parts[3:]))
    if (path := document.path_to(link)) is None:
        return link
    if (target := manual.documents().get(path)) is None:
        return None
    has_anchor = parts.fragment and target.is_page
    return _address_of(target) + (
        f"#{markdown.ANCHOR_PREFIX}{parts.fragment}" if has_anchor else ""
    )


def _sections(document: Document) -> list[markdown.Section]:
    return list(markdown.sections(document.text(), partial(_follow, document)))


def _page(document: Document) -> str:
    sections = _sections(document) if document.is_page else []
    return render_template("help/page.html", manual=manual, document=document, sections=sections)


@routes.get("", defaults={"name": "student"})
@routes.get("/<path:name>")
@cached_page
def page(name: str) -> ResponseReturnValue:
    document = manual.named(name) or abort(404)
    if mimetype := IMAGE_TYPES.get(document.file.suffix):
        headers = {"Cache-Control": "max-age=3600"}
        return Response(document.file.read_bytes(), mimetype=mimetype, headers=headers)
    return _page(document)


@routes.get("/glossary")
@cached_page
def glossary() -> str:
    return _page(_glossary())


@routes.get("/term")
@cached_page
def term() -> str:
    key = request.args.get("key", "")
    for section in _sections(_glossary()):
        if section.level == 3 and section.anchor == markdown.ANCHOR_PREFIX + key:
            return render_template("help/entry.html", entry=section)
    raise InputError("key", msg("The glossary has no entry “{key}”.", key=excerpt(key)))
