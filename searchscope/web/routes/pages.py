"""The home page and the explorer."""

from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from searchscope.explorer.sides import split_sides
from searchscope.explorer.view import search_options
from searchscope.scenes import scene_for
from searchscope.web.form import Form
from searchscope.web.frames import frame_of, render_frame
from searchscope.web.page_cache import cached_page
from searchscope.web.playback import playback
from searchscope.web.services import services
from searchscope.web.tools import Tool, mistake_page, page_wait
from solver.errors import InputError
from solver.problems import PROBLEMS
from solver.text.messages import msg

routes = Blueprint("pages", __name__)

TOOL = Tool(1, "pages.explorer", msg("Explore"))


@routes.get("/")
@cached_page
def home() -> str:
    cards = {
        problem: [
            (example, scene_for(services().runs.problem(kind, example.options)).poster())
            for example in problem.examples
        ]
        for kind, problem in PROBLEMS.items()
    }
    return render_template("home.html", cards=cards)


@routes.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@routes.get("/<problem:kind>")
@cached_page
def explorer(kind: str) -> ResponseReturnValue:
    try:
        frame = frame_of(kind, request.args, wait=page_wait())
    except InputError as error:
        return mistake_page(Form(kind, request.args, None, error))
    form, html = Form(kind, request.args, frame.search, None), Markup(render_frame(frame))
    return render_template("explorer.html", form=form, view=frame.view, frame=html)


@routes.get("/<problem:kind>/frame")
@cached_page
def frame(kind: str) -> str:
    return render_frame(frame_of(kind, request.args))


@routes.get("/<problem:kind>/stream")
def stream(kind: str) -> Response:
    return playback(lambda view: frame_of(kind, request.args, view))


@routes.get("/<problem:kind>/backdrop")
def backdrop(kind: str) -> Response:
    """The fixed picture under a large scene."""
    problem = services().runs.problem(kind, search_options(request.args))
    image = scene_for(problem).backdrop() or abort(404)
    return Response(image.data, mimetype=image.mimetype, headers={"Cache-Control": "max-age=3600"})


@routes.app_template_global()
def backdrop_url(lane: str | None) -> str:
    """Named by the problem alone, so that the browser fetches it once for every step."""
    kind = (request.view_args or {})["kind"]
    own = [option.name for option in PROBLEMS[kind].options]
    query = split_sides(request.args)[lane == "b"]
    options = {name: query[name] for name in own if name in query}
    return url_for("pages.backdrop", kind=kind) + "?" + urlencode(options)
