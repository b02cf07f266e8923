"""The editor's picture of a graph. Unlike a scene it is not refitted, so nodes stay where put."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from searchscope.scenes.base import HEIGHT, WIDTH
from searchscope.scenes.graph.diagram import Diagram, draw_at, stage_points, stage_size
from searchscope.scenes.graph.labels import Floats
from searchscope.scenes.layout import LayOut
from solver.formats.graph import Graph, Point
from solver.options import spell

MARGIN, CROWDED, ROOMY = 12, 30, 130


class Canvas(NamedTuple):
    """Where a graph's positions fall on the stage."""

    width: float = WIDTH
    height: float = HEIGHT
    scale: float = 1
    left: float = 0
    top: float = HEIGHT

    def points(self, positions: Sequence[Point]) -> Floats:
        corner, flip = (self.left, self.top), (self.scale, -self.scale)
        return cast(Floats, (np.array(positions, float).reshape(-1, 2) - corner) * flip)

    def position(self, x: float, y: float) -> Point:
        """The graph position under a point of the stage, rounded to about a pixel."""
        digits = math.ceil(math.log10(self.scale))
        across, up = self.left + x / self.scale, self.top - y / self.scale
        return round(float(across), digits) + 0.0, round(float(up), digits) + 0.0

    def suits(self, graph: Graph) -> bool:
        """Whether every node is visible, and the nodes are spread out."""
        points = self.points(list(graph.positions.values()))
        inside = (points >= MARGIN) & (points <= (self.width - MARGIN, self.height - MARGIN))
        return bool(inside.all()) and (len(points) < 2 or np.ptp(points, axis=0).max() > CROWDED)

    def free_position(self, taken: Sequence[Point], near: Sequence[Point] = ()) -> Point:
        """A place with room around it: close to `near`, or else to the left."""
        across, down = np.linspace(80, self.width - 80, 25), np.linspace(60, self.height - 60, 15)
        places = np.array([(x, y) for x in across for y in down])
        gaps = np.linalg.norm(places[:, None] - self.points(taken), axis=2)
        room = gaps.min(axis=1, initial=ROOMY)
        wanted = self.points(near).mean(axis=0) if near else (0, self.height / 2)
        return self.position(*places[(room * 20 - np.hypot(*(places - wanted).T)).argmax()])


def canvas_for(graph: Graph, last: Canvas | None = None) -> Canvas:
    """The last canvas or the default one, if either suits the graph. Else a fitted one."""
    if not graph.positions:
        return Canvas(*(size := stage_size(graph)), top=round(size[1]))
    for canvas in filter(None, (last, Canvas())):
        if canvas.suits(graph):
            return canvas
    width, height = stage_size(graph)
    positions = np.array(list(graph.positions.values()))
    low, high = positions.min(axis=0), positions.max(axis=0)
    spread = float(((high - low) / (width - 180, height - 120)).max())
    scale = 1 / max(spread, 1e-12) if spread else 1
    x, y = map(float, (low + high) / 2)
    return Canvas(width, height, scale, x - width / 2 / scale, y + height / 2 / scale)


def missing_positions(graph: Graph, canvas: Canvas, layout: LayOut) -> dict[str, Point]:
    """Places for the nodes that have none: a layout of them all, or gaps near their neighbours."""
    if graph.nodes and not graph.positions:
        points = zip(graph.nodes, stage_points(graph, layout), strict=True)
        return {node: canvas.position(*point) for node, point in points}
    placed = dict(graph.positions)
    for node in graph.nodes:
        if node not in placed:
            ends = [end for edge in graph.edges if node in edge[:2] for end in edge[:2]]
            near = [placed[end] for end in ends if end in placed]
            placed[node] = canvas.free_position(list(placed.values()), near)
    return {node: point for node, point in placed.items() if node not in graph.positions}


def draw_on(canvas: Canvas, graph: Graph) -> Diagram:
    if not graph.nodes:
        return Diagram(canvas.width, canvas.height, 0, True, [], [])
    points = canvas.points([graph.positions[node] for node in graph.nodes])
    note = "h " + max(map(spell, graph.estimates.values()), key=len, default="000")
    return draw_at(graph, points, canvas[:2], frozenset(graph.goals), note, priced=True)
