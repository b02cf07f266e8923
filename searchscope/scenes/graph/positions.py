"""Where a graph's nodes go on the stage."""

import json
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from searchscope.runtime.workers import Busy, Unavailable
from searchscope.scenes.graphviz import MAX_FOR_NEATO, lay_out
from searchscope.web.services import run_quick_task, services
from solver.errors import InputError
from solver.formats.graph import MAX_COST, Graph, Point
from solver.formats.store import key_of

Points = NDArray[np.float64]

LAYOUT_SECONDS = 20
MAX_LAYERED_EDGES = 150


def _laid_out(nodes: int, pairs: list[tuple[int, int]], layered: bool) -> list[Point]:
    shared = services()
    kept = shared.store.folder / f"layout-{key_of(repr((nodes, pairs)).encode())}.json"
    with suppress(OSError, ValueError, TypeError, OverflowError, RecursionError):
        stored = np.array(json.loads(kept.read_bytes()), float)
        if stored.shape == (nodes, 2) and (abs(stored) <= MAX_COST).all():  # Or else it is damaged.
            return [(x, y) for x, y in stored.tolist()]
    points = run_quick_task(lay_out, nodes, pairs, layered, seconds=LAYOUT_SECONDS)
    if nodes > MAX_FOR_NEATO:  # That layout differs from run to run, so the first one is kept.
        with suppress(InputError):
            shared.store.write(kept.name, json.dumps(points).encode())
    return points


def node_positions(graph: Graph) -> Sequence[Point]:
    """The graph's own positions, or else Graphviz's."""
    if graph.placed:
        return [graph.positions[node] for node in graph.nodes]
    index = {node: number for number, node in enumerate(graph.nodes)}
    pairs = dict.fromkeys((index[edge.source], index[edge.target]) for edge in graph.edges)
    mutual = sum(edge.two_way for edge in graph.edges) + sum((b, a) in pairs for a, b in pairs)
    layered = mutual * 2 < len(graph.edges) <= MAX_LAYERED_EDGES
    try:
        points = np.array(_laid_out(len(index), list(pairs), layered))
    except Busy:
        raise  # The picture is kept, so it should wait for a proper layout.
    except Unavailable:
        # The search does not depend on the picture, so a plain grid is better than no page.
        return [divmod(number, int(len(index) ** 0.5) + 1) for number in range(len(index))]
    if not layered:
        points = _long_side_across(points, index.get(graph.start or "", 0))
    return [(x, y) for x, y in points.tolist()]


def _long_side_across(points: Points, start: int) -> Points:
    centred = points - points.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    turned: Points = centred @ axes[:, ::-1]
    return turned * np.where(turned[start] > 0, -1, 1)


def fit(points: Sequence[Point], size: Point, margin: Point, stretch: float) -> Points:
    """Scale points into a box, y down. One axis may be stretched up to `stretch` times."""
    flipped = np.array(points, float) * (1, -1)
    low, high = flipped.min(axis=0), flipped.max(axis=0)
    scale = (np.array(size) - 2 * np.array(margin)) / np.maximum(high - low, 1e-12)
    scale = np.minimum(scale, scale.min() * stretch)
    fitted: Points = (flipped - (low + high) / 2) * scale + np.array(size) / 2
    return fitted
