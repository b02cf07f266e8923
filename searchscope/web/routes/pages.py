"""The home page and the explorer."""

from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from searchscope.explorer.frame import frame_classes
from searchscope.explorer.sides import split_sides
from searchscope.explorer.view import search_options
from searchscope.web.form import Form
from searchscope.web.frames import render_frame, requested_frame
from searchscope.web.page_cache import cached_page
from searchscope.web.playback import add_playback
from searchscope.web.services import services
from searchscope.web.tools import Tool, mistake_page, page_wait
from solver import InputError
from solver.family import all_problems, family_of, problem_class
from solver.text.messages import msg

routes = Blueprint("pages", __name__)

TOOL = Tool(1, "pages.explorer", msg("Explore"), presents=True)
add_playback(routes, "/<problem:kind>", requested_frame)


@routes.get("/")
@cached_page
def home() -> str:
    cards = {}
    for kind, problem in all_problems().items():
        poster = partial(frame_classes()[family_of(kind).name].poster, host=services())
        searches = [services().runs.search(kind, each.options)[1] for each in problem.examples]
        cards[problem] = list(zip(problem.examples, map(poster, searches), strict=True))
    return render_template("home.html", cards=cards)


@routes.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@routes.get("/<problem:kind>")
@cached_page
def explorer(kind: str) -> ResponseReturnValue:
    try:
        frame = requested_frame(kind, request.args, wait=page_wait())
    except InputError as error:
        return mistake_page(Form(kind, request.args, None, error))
    form, html = Form(kind, request.args, frame.search, None), Markup(render_frame(frame))
    return render_template("explorer.html", form=form, view=frame.view, frame=html)


@routes.get("/<paths:kind>/backdrop")
def backdrop(kind: str) -> Response:
    problem = services().runs.problem(kind, search_options(request.args))
    image = services().scene(problem).backdrop() or abort(404)
    return Response(image.data, mimetype=image.mimetype, headers={"Cache-Control": "max-age=3600"})


@routes.app_template_global()
def backdrop_url(lane: str | None) -> str:
    """The address has only the problem's options, so that the browser fetches it only once."""
    kind = (request.view_args or {})["kind"]
    own = [option.name for option in problem_class(kind).options]
    query = split_sides(request.args)[1 if lane == "b" else 0]
    options = {name: query[name] for name in own if name in query}
    return url_for("pages.backdrop", kind=kind) + "?" + urlencode(options)
