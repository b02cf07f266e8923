"""Choosing a start or a goal by clicking a street map."""

from flask import Blueprint, abort, request

from searchscope.scenes import scene_for
from searchscope.scenes.graph.street_map import StreetMapScene
from searchscope.web.form import Form
from searchscope.web.services import services
from solver.options import Number, parse_options
from solver.text.messages import msg

routes = Blueprint("pick", __name__)

CLICK = [
    Number(axis, msg("Place"), msg("A place on the stage."), 0, low=-9999, high=9999)
    for axis in "xy"
]


@routes.get("/graph/nearest")
def nearest() -> dict[str, str]:
    place = parse_options(CLICK, {axis: request.args.get(axis) for axis in "xy"})
    options = Form("graph", request.args, None, None).query
    scene = scene_for(services().runs.problem("graph", options))
    if not isinstance(scene, StreetMapScene):
        abort(404)
    return {"node": scene.nearest(*(float(place.get(axis, 0)) for axis in "xy"))}
