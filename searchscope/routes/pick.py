"""Choosing a start or a goal by clicking a street map."""

from flask import Blueprint, abort, request

from searchscope.form import Form
from searchscope.scenes import scene_for
from searchscope.scenes.street_map import StreetMapScene
from searchscope.services import services

routes = Blueprint("pick", __name__)


@routes.get("/graph/nearest")
def nearest() -> dict[str, str]:
    options = Form("graph", request.args, None, None).query
    scene = scene_for(services().runs.search("graph", options)[1].problem)
    if not isinstance(scene, StreetMapScene):
        abort(404)
    return {"node": scene.nearest(*(request.args.get(axis, 0.0, float) for axis in "xy"))}
