"""Scenes turn a moment of a search into positions. Templates only place what they work out."""

import threading
from typing import Any

from searchscope.scenes.base import Scene
from searchscope.scenes.simple import SimpleScene
from solver.problem import Problem
from solver.registry import discover

SCENES = discover(__name__, Scene, "kind")
_lock = threading.Lock()


def scene_for(problem: Problem[Any]) -> Scene:
    """A problem's scene, which is kept on the problem so that the two are dropped together."""
    with _lock:
        if "_scene" not in vars(problem):
            plain = SimpleScene if hasattr(problem, "draw") else Scene
            scene_class = SCENES.get(problem.kind, plain)
            vars(problem)["_scene"] = scene_class.suiting(problem)
        scene: Scene = vars(problem)["_scene"]
        return scene
