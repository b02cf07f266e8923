"""Opening a file."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from searchscope.scenes import scene_for
from searchscope.uploads import CHOICES, READ_AS, Import, Upload, understand
from searchscope.web.services import services
from solver import InputError
from solver.family import family_of
from solver.formats.files import MAX_BYTES, TOO_LARGE
from solver.options import parse_options
from solver.text.messages import msg

routes = Blueprint("files", __name__)

READING_SECONDS = 120


@routes.app_context_processor
def limits() -> dict[str, object]:
    return {"MAX_BYTES": MAX_BYTES, "TOO_LARGE": TOO_LARGE}


def _upload(name: str) -> Upload | None:
    if not (file := request.files.get(name)):
        return None
    if len(data := file.read()) > MAX_BYTES:
        raise InputError(name, TOO_LARGE)
    return Upload(data, file.filename or "")


def _import(keep: bool) -> Import:
    asked = parse_options(CHOICES, {n: t for n, t in request.values.items() if n != "keep"})
    if not (file := _upload("file")):
        raise InputError("file", msg("Choose a file."))
    work = (understand, file, _upload("estimates_file"), asked, services().store if keep else None)
    return services().run_quick_task(*work, seconds=READING_SECONDS)


def _address(found: Import) -> str:
    """A course's rules carry over from the page on which the file was opened."""
    before = dict(parse_qsl(request.headers.get("HX-Current-URL", "").partition("?")[2]))
    rules = {r.name: before[r.name] for r in family_of(found.kind).rules if r.name in before}
    query = urlencode({**(found.link or {}), **rules})
    return url_for("pages.explorer", kind=found.kind) + "?" + query


@routes.post("/open")
def reading() -> ResponseReturnValue:
    try:
        found = _import(keep="keep" in request.form)
    except InputError as error:
        found = Import(error=error)
    if found.link:
        return "", 204, {"HX-Redirect": _address(found)}
    thumbnail = found.sample and scene_for(found.sample, services().lay_out).thumbnail()
    return render_template("reading.html", read_as=READ_AS, found=found, thumbnail=thumbnail)


@routes.post("/api/upload")
def upload() -> dict[str, Any]:
    if (found := _import(keep=True)).error:
        raise found.error
    told = {"summary": str(found.summary), "notes": [str(note) for note in found.notes]}
    return {"problem": found.kind, "options": found.link, "url": _address(found), **told}
