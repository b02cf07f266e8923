"""The home page and the explorer."""

import random
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from searchscope.form import Form
from searchscope.frames import moment_of, render_frame
from searchscope.scenes import scene_for
from searchscope.services import services
from searchscope.view import read_view, search_options
from solver.errors import InputError
from solver.problems import PROBLEMS
from solver.problems.puzzle import Puzzle

routes = Blueprint("pages", __name__)

PAGE_WAIT_SECONDS = 10


@routes.get("/")
def home() -> str:
    cards = {
        problem: [
            (example, scene_for(services().runs.search(kind, example.options)[1].problem).poster())
            for example in problem.examples
        ]
        for kind, problem in PROBLEMS.items()
    }
    return render_template("home.html", cards=cards)


@routes.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@routes.get("/<problem:kind>")
def explorer(kind: str) -> ResponseReturnValue:
    query = request.args.to_dict()
    in_place = "HX-Request" in request.headers
    try:
        view = read_view(kind, query)
        moment = moment_of(kind, query, view, wait=0 if in_place else PAGE_WAIT_SECONDS)
    except InputError as error:
        # The form is being filled in, so a mistake in it is not a failed request.
        page = render_template("explorer.html", form=Form(kind, query, None, error))
        return page, 200 if in_place else 400
    form = Form(kind, query, moment.search, None)
    return render_template(
        "explorer.html", form=form, view=view, frame=Markup(render_frame(moment))
    )


@routes.get("/<problem:kind>/frame")
def frame(kind: str) -> str:
    query = request.args.to_dict()
    return render_frame(moment_of(kind, query, read_view(kind, query)))


@routes.get("/<problem:kind>/backdrop")
def backdrop(kind: str) -> Response:
    """The fixed picture under a large scene."""
    _, search = services().runs.search(kind, search_options(request.args))
    image = scene_for(search.problem).backdrop() or abort(404)
    return Response(image.data, mimetype=image.mimetype, headers={"Cache-Control": "max-age=3600"})


@routes.app_template_global()
def backdrop_url() -> str:
    """Named by the problem alone, so that the browser fetches it once for every step."""
    kind = (request.view_args or {})["kind"]
    own = [option.name for option in PROBLEMS[kind].options]
    options = {name: request.args[name] for name in own if name in request.args}
    return url_for("pages.backdrop", kind=kind) + "?" + urlencode(options)


@routes.get("/puzzle/shuffle")
def shuffle() -> ResponseReturnValue:
    query = {name: text for name, text in request.args.items() if name not in ("step", "move")}
    try:
        puzzle = services().runs.search("puzzle", search_options(query))[1].problem
    except InputError:
        puzzle = Puzzle()
        query = {name: query[name] for name in query.keys() - {"goal", "width"}}
    assert isinstance(puzzle, Puzzle)
    query["start"] = puzzle.name(puzzle.shuffled(random.Random()))
    if puzzle.width != puzzle.height:
        query["width"] = str(puzzle.width)
    return redirect(url_for("pages.explorer", kind="puzzle") + "?" + urlencode(query))
