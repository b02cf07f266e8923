"""Where a graph's nodes go on the stage."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from searchscope.scenes.graph.labels import Floats
from searchscope.scenes.layout import LayOut
from solver.formats.graph import Graph, Point

MAX_LAYERED_EDGES = 150


def node_positions(graph: Graph, layout: LayOut) -> Sequence[Point]:
    """The graph's own positions, or else a layout's."""
    if graph.placed:
        return [graph.positions[node] for node in graph.nodes]
    index = {node: number for number, node in enumerate(graph.nodes)}
    pairs = dict.fromkeys((index[edge.source], index[edge.target]) for edge in graph.edges)
    mutual = sum(edge.two_way for edge in graph.edges) + sum((b, a) in pairs for a, b in pairs)
    layered = mutual * 2 < len(graph.edges) <= MAX_LAYERED_EDGES
    if (laid_out := layout(len(index), list(pairs), layered)) is None:
        # The search does not depend on the picture, so a plain grid is better than no page.
        return [divmod(number, int(len(index) ** 0.5) + 1) for number in range(len(index))]
    points = np.array(laid_out)
    if not layered:
        points = _long_side_across(points, index.get(graph.start or "", 0))
    return [(x, y) for x, y in points.tolist()]


def _long_side_across(points: Floats, start: int) -> Floats:
    centred = points - points.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    turned: Floats = centred @ axes[:, ::-1]
    return turned * np.where(turned[start] > 0, -1, 1)


def fit(points: Sequence[Point], size: Point, margin: Point, stretch: float) -> Floats:
    """Scale points into a box, y down. One axis may be stretched up to `stretch` times."""
    flipped = np.array(points, float) * (1, -1)
    low, high = flipped.min(axis=0), flipped.max(axis=0)
    scale = (np.array(size) - 2 * np.array(margin)) / np.maximum(high - low, 1e-12)
    scale = np.minimum(scale, scale.min() * stretch)
    return cast(Floats, (flipped - (low + high) / 2) * scale + np.array(size) / 2)
