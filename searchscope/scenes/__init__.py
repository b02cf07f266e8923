"""Scenes turn a moment of a search into positions. Templates only place what they work out."""

from typing import Any

from searchscope.scenes.base import Scene
from searchscope.scenes.simple import SimpleScene
from solver.problem import Problem
from solver.registry import discover

SCENES = discover(__name__, Scene, "kind")


def scene_for(problem: Problem[Any]) -> Scene:
    """A problem's scene, which is kept on the problem so that the two are dropped together."""
    scene: Scene | None = vars(problem).get("_scene")
    if scene is None:
        plain = SimpleScene if getattr(problem, "draw", None) else Scene
        scene = vars(problem).setdefault("_scene", SCENES.get(problem.kind, plain).suiting(problem))
    return scene
