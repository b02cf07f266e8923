"""A graph too large to label: all its edges as a backdrop, with the search as dots over them."""

import zlib
from functools import cached_property
from itertools import product

import numpy as np
from flask import render_template

from searchscope.scenes.base import HEIGHT, WIDTH, Image, Picture, Shot
from searchscope.scenes.graph import GraphScene
from searchscope.scenes.positions import Points, fit, node_positions
from searchscope.scenes.raster import EXPANDED, FRONTIER, Bins, overlay_url
from searchscope.scenes.text import text_width
from solver.messages import excerpt

MARKED_FRONTIER = 12
MOST_PATH_POINTS = 2000
MOST_DOTS = MOST_NAMED = 12_000
FINENESS = 2
"""The raster's pixels to a unit of the stage."""
NAMING_ZOOMS = (4, 8, 16, 32, 64, 128)
NAME_SIZE, CELL, TILE = 11, 10, 60


class StreetMapScene(GraphScene):
    @cached_property
    def _index(self) -> dict[str, int]:
        return {node: number for number, node in enumerate(self.problem.graph.nodes)}

    @cached_property
    def _points(self) -> Points:
        return fit(node_positions(self.problem.graph), (WIDTH, HEIGHT), (24, 24), 1)

    @cached_property
    def _identity(self) -> int:
        """Another search of the same map keeps the zoom."""
        return zlib.crc32(self._points.tobytes())

    @cached_property
    def _bins(self) -> Bins:
        return Bins(self._index.__getitem__)

    def _at(self, node: str) -> tuple[float, float]:
        x, y = self._points[self._index[node]]
        return x, y

    def nearest(self, x: float, y: float) -> str:
        return self.problem.graph.nodes[int(((self._points - (x, y)) ** 2).sum(axis=1).argmin())]

    @cached_property
    def _named(self) -> dict[int, list[int]]:
        """For each zoom, the nodes whose names have room to appear from there on."""
        graph, named = self.problem.graph, {}
        if len(graph.nodes) > MOST_NAMED:
            return {}
        widths = [text_width(excerpt(node, 24), NAME_SIZE) + 24 for node in graph.nodes]
        shown: dict[int, None] = {}
        for zoom in NAMING_ZOOMS:
            taken: set[tuple[int, int]] = set()
            before = len(shown)
            for node in dict.fromkeys([*shown, *range(len(widths))]):
                x, y = (self._points[node] * zoom / CELL).astype(int).tolist()
                cells = set(product(range(x, x + int(widths[node] / CELL) + 1), (y, y + 1, y + 2)))
                if node in shown or taken.isdisjoint(cells):
                    taken |= cells
                    shown[node] = None
            named[zoom] = list(shown)[before:]
        return named

    def backdrop(self) -> Image:
        """Shapes for the page to use and style. Tiles that are out of sight cost nothing."""
        nodes, edges = self.problem.graph.nodes, self.problem.graph.edges
        pairs = np.array([(self._index[e.source], self._index[e.target]) for e in edges], int)
        ends = self._points[np.unique(np.sort(pairs.reshape(-1, 2)), axis=0)]
        tiles = (ends[:, 0] // TILE) @ (1, WIDTH)
        lines = np.hstack([ends[:, 0], ends[:, 1]])
        streets = [
            "".join("M{:.2f} {:.2f} {:.2f} {:.2f}".format(*line) for line in tile.tolist())
            for tile in (lines[tiles == number] for number in np.unique(tiles))
        ]
        names = {
            zoom: [(excerpt(nodes[n], 24), *self._points[n].tolist()) for n in named]
            for zoom, named in self._named.items()
        }
        junctions = _dots(self._points) if names else ""
        values = {"streets": streets, "junctions": junctions, "names": names}
        return Image(render_template("scenes/streets.svg", **values).encode(), "image/svg+xml")

    def draw(self, shot: Shot) -> Picture:
        problem, frame = self.problem, shot.frame
        stride = len(shot.trail) // MOST_PATH_POINTS + 1
        path = [self._at(node) for node in [*shot.trail[::stride], shot.state]]
        marked = [frame.trace.states[n] for n in frame.frontier(MARKED_FRONTIER)] if frame else []
        values = {
            "reached": self._reached(shot),
            "identity": self._identity,
            "zooms": NAMING_ZOOMS if len(self._index) <= MOST_NAMED else (),
            "path": " ".join(f"{x:.2f},{y:.2f}" for x, y in path),
            "frontier": [(node, *self._at(node)) for node in marked],
            "goals": [self._at(goal) for goal in problem.goal_names[:50]],
            "start": self._at(problem.start),
            "current": (excerpt(shot.state, 24), *self._at(shot.state)),
            "solved": shot.solved,
        }
        return Picture("scenes/street_map.html", values)

    def _reached(self, shot: Shot) -> dict[str, str]:
        """Dots, which stay sharp at any zoom. Past a ceiling they are pixels of one raster."""
        if not shot.frame:
            return {}
        roles, layers = self._bins.roles(shot.frame, len(self._index)), {}
        pixels = np.zeros((HEIGHT * FINENESS, WIDTH * FINENESS), np.uint8)
        for name, role in (("expanded", EXPANDED), ("frontier", FRONTIER)):
            points = self._points[roles == role]
            if len(points) <= MOST_DOTS:
                layers[name] = _dots(points)
                continue
            x, y = (points * FINENESS).round().astype(int).T
            for dx, dy in np.ndindex(4, 4):
                pixels[y + dy - 2, x + dx - 2] = role
        return {**layers, "raster": overlay_url(pixels) if pixels.any() else ""}


def _dots(points: Points) -> str:
    """A path of strokes with no length, whose caps are the dots. It is in hundredths."""
    steps = np.diff((points * 100).round().astype(int), axis=0, prepend=[[0, 0]])
    return "".join(f"m{x} {y}h0" for x, y in steps.tolist())
