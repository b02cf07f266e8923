"""A grid as typed rows, for the page to paint on and for saving."""

from flask import Blueprint, Response, request

from searchscope.explorer.view import search_options
from searchscope.uploads import link_to_grid
from searchscope.web.services import services
from solver.formats.grids.grid_file import read_grid

routes = Blueprint("grid", __name__)


@routes.post("/grid/link")
def link() -> dict[str, str]:
    return link_to_grid(read_grid(request.form.get("text", ""), "text"), services().store)


@routes.route("/grid/text", methods=["GET", "POST"])
def text() -> Response:
    problem = services().runs.problem("grid", search_options(request.values))
    return Response(problem.typed(), mimetype="text/plain")
