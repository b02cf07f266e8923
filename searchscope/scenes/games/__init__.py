"""Pictures of a game search: a small tree whole, or else the rows around the current path."""

from typing import Any

from searchscope.scenes.base import Picture
from searchscope.scenes.games.drawing import Drawing, Spot
from searchscope.scenes.games.faces import face_of
from searchscope.scenes.games.rows import draw_rows
from searchscope.scenes.games.whole import draw_whole, fits_whole
from solver.games.recording.base import Node, Step

TEMPLATE = "games/tree.html"


def draw_tree(step: Step[Any], concluded: bool = False, compact: bool = False) -> Picture:
    """If the search has `concluded`, the picture shows best play in place of the current path."""
    if fits_whole(step.game):
        return Picture(TEMPLATE, {"drawing": draw_whole(step, concluded, compact)})
    return Picture(TEMPLATE, {"drawing": draw_rows(step, concluded)})


def draw_position(node: Node) -> Picture:
    """One position alone."""
    face = face_of(node)
    width, height = face.width + 12, face.height + 12
    spot = Spot(node.name, width / 2, height / 2, face, "")
    drawing = Drawing(width, height, str(node.label), [spot])
    return Picture(TEMPLATE, {"drawing": drawing})
