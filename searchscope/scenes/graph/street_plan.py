"""Where a large graph's nodes and streets lie. All searches of one graph share its plan."""

import threading
import zlib
from functools import cached_property
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np

from searchscope.scenes.base import HEIGHT, WIDTH, Image
from searchscope.scenes.graph.labels import Floats
from searchscope.scenes.graph.positions import fit, node_positions
from searchscope.scenes.layout import LayOut
from searchscope.scenes.text import text_width
from searchscope.templating import render
from solver.formats.graph import Graph
from solver.text.messages import excerpt

MAX_NAMED = 12_000
NAMING_ZOOMS = (4, 8, 16, 32, 64, 128)
NAME_SIZE, CELL, TILE = 11, 10, 60


_locks: WeakKeyDictionary[Graph, threading.Lock] = WeakKeyDictionary()
_plans: "WeakKeyDictionary[Graph, StreetPlan]" = WeakKeyDictionary()


def plan_of(graph: Graph, layout: LayOut) -> "StreetPlan":
    """A plan is made once, and cached for as long as its graph exists."""
    with _locks.setdefault(graph, threading.Lock()):
        if graph not in _plans:
            _plans[graph] = StreetPlan(graph, layout)
        return _plans[graph]


def dots(points: Floats) -> str:
    """Dots as an SVG path of zero-length strokes with round caps, in hundredths of a unit."""
    steps = np.diff((points * 100).round().astype(int), axis=0, prepend=[[0, 0]])
    return "".join(f"m{x} {y}h0" for x, y in steps.tolist())


class StreetPlan:
    def __init__(self, graph: Graph, layout: LayOut) -> None:
        self._nodes, self._edges = graph.nodes, graph.edges
        self.index = {node: number for number, node in enumerate(graph.nodes)}
        self.points = fit(node_positions(graph, layout), (WIDTH, HEIGHT), (24, 24), 1)
        self.identity = zlib.crc32(self.points.tobytes())
        """Tells the page that another search is of the same map, so that it keeps the zoom."""
        self.zooms = NAMING_ZOOMS if len(graph.nodes) <= MAX_NAMED else ()
        """The zooms at which more names appear."""

    def at(self, node: str) -> tuple[float, float]:
        x, y = self.points[self.index[node]]
        return x, y

    def nearest(self, x: float, y: float) -> str:
        return self._nodes[int(((self.points - (x, y)) ** 2).sum(axis=1).argmin())]

    def _named(self) -> dict[int, list[int]]:
        """For each zoom, the nodes whose names have room to appear from there on."""
        if not self.zooms:
            return {}
        widths = [text_width(excerpt(node, 24), NAME_SIZE) + 24 for node in self._nodes]
        shown: dict[int, None] = {}
        named = {}
        for zoom in self.zooms:
            taken: set[tuple[int, int]] = set()
            before = len(shown)
            for node in dict.fromkeys([*shown, *range(len(widths))]):
                x, y = (self.points[node] * zoom / CELL).astype(int).tolist()
                cells = set(product(range(x, x + int(widths[node] / CELL) + 1), (y, y + 1, y + 2)))
                if node in shown or taken.isdisjoint(cells):
                    taken |= cells
                    shown[node] = None
            named[zoom] = list(shown)[before:]
        return named

    @cached_property
    def streets(self) -> list[str]:
        """One SVG path for each tile of the map, so that a browser can skip those out of sight."""
        pairs = np.array([(self.index[e.source], self.index[e.target]) for e in self._edges], int)
        ends = self.points[np.unique(np.sort(pairs.reshape(-1, 2)), axis=0)]
        tiles = (ends[:, 0] // TILE) @ (1, WIDTH)
        lines = np.hstack([ends[:, 0], ends[:, 1]])
        return [
            "".join("M{:.2f} {:.2f} {:.2f} {:.2f}".format(*line) for line in tile.tolist())
            for tile in (lines[tiles == number] for number in np.unique(tiles))
        ]

    @cached_property
    def backdrop(self) -> Image:
        names = {
            zoom: [(excerpt(self._nodes[n], 24), *self.points[n].tolist()) for n in named]
            for zoom, named in self._named().items()
        }
        junctions = dots(self.points) if names else ""
        values = {"streets": self.streets, "junctions": junctions, "names": names}
        return Image(render("problems/graph/streets.svg", v=values).encode(), "image/svg+xml")
