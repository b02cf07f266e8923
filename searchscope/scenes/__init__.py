"""A scene works out the positions in a problem's picture. Its templates only place them."""

from typing import Any

from searchscope.scenes.base import Scene
from searchscope.scenes.layout import LayOut, lay_out
from searchscope.scenes.simple import SimpleScene
from solver import Problem
from solver.registry import discover
from solver.user_code.adapter import Adapter

SCENES = discover(__name__, Scene, "kind")


def scene_for(problem: Problem[Any], layout: LayOut = lay_out) -> Scene:
    default = SimpleScene if getattr(problem, "draw", None) else Scene
    # A user's SimpleProblem may have the name of a built-in problem, such as Puzzle.
    scene = default if isinstance(problem, Adapter) else SCENES.get(problem.kind, default)
    return scene.class_for(problem)(problem, layout)
