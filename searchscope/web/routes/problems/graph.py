"""Saving a graph as a file, and picking a node by clicking a street map."""

from flask import Blueprint, Response, abort, request

from searchscope.scenes.graph.street_map import StreetMapScene
from searchscope.web.form import Form
from searchscope.web.services import services
from solver.formats.dot import write_dot
from solver.formats.node_link import write_json
from solver.options import Number, parse_options
from solver.text.messages import msg

routes = Blueprint("graph", __name__)

WRITERS = {"dot": write_dot, "json": write_json}
CLICK = [
    Number(axis, msg("Place"), msg("A place on the stage."), 0, low=-9999, high=9999)
    for axis in "xy"
]


@routes.route("/graph/graph.<any(txt, dot, json):suffix>", methods=["GET", "POST"])
def save(suffix: str) -> Response:
    """The page posts text that has been edited and not yet run."""
    problem = services().runs.problem("graph", Form("graph", request.values, None, None).query)
    text = problem.typed() if suffix == "txt" else WRITERS[suffix](problem.as_searched())
    headers = {"Content-Disposition": f"attachment; filename=graph.{suffix}"}
    return Response(text, mimetype="text/plain", headers=headers)


@routes.get("/graph/nearest")
def nearest() -> dict[str, str]:
    place = parse_options(CLICK, {axis: request.args.get(axis) for axis in "xy"})
    options = Form("graph", request.args, None, None).query
    scene = services().scene(services().runs.problem("graph", options))
    if not isinstance(scene, StreetMapScene):
        abort(404)
    return {"node": scene.plan.nearest(*(float(place.get(axis, 0)) for axis in "xy"))}
