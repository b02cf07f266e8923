"""A scene works out the positions in a problem's picture. Its templates only place them."""

from typing import Any

from searchscope.scenes.base import Scene
from searchscope.scenes.layout import LayOut, lay_out
from searchscope.scenes.simple import SimpleScene
from solver import Problem
from solver.registry import discover

SCENES = discover(__name__, Scene, "kind")


def scene_for(problem: Problem[Any], layout: LayOut = lay_out) -> Scene:
    default = SimpleScene if getattr(problem, "draw", None) else Scene
    return SCENES.get(problem.kind, default).class_for(problem)(problem, layout)
