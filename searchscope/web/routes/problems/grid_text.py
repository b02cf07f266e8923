"""A grid as typed rows, for the page to paint on and for saving."""

from flask import Blueprint, Response, request

from searchscope.explorer.view import search_options
from searchscope.web.services import services
from solver.problems.grid import GridProblem

routes = Blueprint("grid_text", __name__)


@routes.route("/grid/text", methods=["GET", "POST"])
def text() -> Response:
    problem = services().runs.problem("grid", search_options(request.values))
    assert isinstance(problem, GridProblem)
    return Response(problem.typed(), mimetype="text/plain")
