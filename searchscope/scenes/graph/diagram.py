"""The fixed geometry of a graph that is small enough to label: curves, arrows and label places."""

import math
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from searchscope.scenes.base import HEIGHT, WIDTH
from searchscope.scenes.graph.labels import Floats, Label, last_are_clear, place_labels
from searchscope.scenes.graph.positions import fit, node_positions
from searchscope.scenes.layout import LayOut
from searchscope.scenes.text import shorten_apart, text_width
from solver.formats.graph import Edge, Graph, Point
from solver.options import spell

NAME_SIZE, NOTE_SIZE, COST_SIZE = 14.5, 13, 13.5
LINE_HEIGHT = 16
NAME_ROOMS = (400, 280, 200, 140)
GROWTH = 1.8
"""A diagram whose labels have room to grow by this factor is readable whole on a phone."""
Room = tuple[Point, Point]
"""A stage's size, and its margins."""
COMPACT: Room = (560, 410), (54, 36)
"""Half of a 1280×720 screen enlarges this stage enough to make its text 14 pixels high."""
CLOSE_UP: Room = (430, 270), (70, 62)
ROOMY_GAP, MAX_ZOOM = 55, 6
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8)
_AROUND = np.radians([90, 270, 0, 180, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248])


def _vertical_side(y: float) -> int:
    """For a label at this offset from its node: 1 if it is below, -1 if above, and 0 if level."""
    return 0 if abs(y) <= 12 else 1 if y > 0 else -1


class Spot(NamedTuple):
    """A node's place, and the place of the text beside it."""

    name: str
    text: str
    x: float
    y: float
    label_x: float = 0
    label_y: float = 0
    anchor: str = "middle"
    pivot_y: float = 0
    """The y that stays in place when the text grows."""

    def first_line(self, lines: int) -> float:
        """The y of the first line. A single line goes in the half of the box nearer the node."""
        half_lines = 1 if lines == 2 else _vertical_side(self.label_y)
        return self.label_y - half_lines * LINE_HEIGHT / 2


class Line(NamedTuple):
    edge: Edge
    path: str
    arrow: str
    cost: str
    cost_x: float = 0
    cost_y: float = 0

    @property
    def cost_width(self) -> float:
        return text_width(self.cost, COST_SIZE) + 6


class Diagram(NamedTuple):
    width: float
    height: float
    radius: float
    names_inside: bool
    spots: list[Spot]
    lines: list[Line]
    growth: float = 1
    """The factor by which its text has room to grow."""

    @property
    def smallest_text(self) -> float:
        if self.growth > 1:
            return NAME_SIZE * self.growth
        has_inner_names = self.names_inside and self.spots
        return min(NOTE_SIZE, self.radius * 0.72) if has_inner_names else NOTE_SIZE


def _merge_opposites(edges: list[Edge]) -> list[Edge]:
    """Two one-way edges of equal cost are drawn as one two-way edge."""
    merged: list[Edge] = []
    for edge in edges:
        opposite = Edge(edge.target, edge.source, edge.cost)
        if not edge.two_way and edge.source != edge.target and opposite in merged:
            merged[merged.index(opposite)] = opposite._replace(two_way=True)
        else:
            merged.append(edge)
    return merged


def bezier(controls: Floats, samples: int) -> Floats:
    t = np.linspace(0, 1, samples)[:, None]
    a, b, c, d = controls
    curve: Floats = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    return curve


def _arc(start: Floats, end: Floats, bow: float) -> Floats:
    along = end - start
    aside = np.array([-along[1], along[0]]) / max(1e-9, math.hypot(*along)) * bow * 4 / 3
    return np.array([start, start + along / 3 + aside, end - along / 3 + aside, end])


def _loop(centre: Floats, others: Floats, reach: float) -> Floats:
    """A loop in the widest gap between a node's edges."""
    taken = sorted(math.atan2(y - centre[1], x - centre[0]) for x, y in others) or [math.pi / 2]
    angle = sum(max(pairwise([*taken, taken[0] + math.tau]), key=lambda gap: gap[1] - gap[0])) / 2
    arms = [np.array([math.cos(angle + turn), math.sin(angle + turn)]) for turn in (-0.7, 0.7)]
    return np.array([centre, centre + reach * arms[0], centre + reach * arms[1], centre])


def _control_points(edges: list[Edge], at: dict[str, Floats], radius: float) -> list[Floats]:
    """Each edge's control points. Parallel edges fan out, and edges bow round other nodes."""
    bundles: dict[frozenset[str], list[int]] = {}
    for index, edge in enumerate(edges):
        bundles.setdefault(frozenset(edge[:2]), []).append(index)
    controls: dict[int, Floats] = {}
    for ends, bundle in bundles.items():
        first, last = min(ends), max(ends)
        if first == last:
            near = np.array([at[n] for pair in bundles if first in pair for n in pair - ends])
            for rank, index in enumerate(bundle):
                controls[index] = _loop(at[first], near, radius * 2 + 60 + 30 * rank)
            continue
        others = np.array([point for node, point in at.items() if node not in ends]).reshape(-1, 2)
        bows = [24 * (rank - (len(bundle) - 1) / 2) for rank in range(len(bundle))]

        def clearance(shift: float) -> float:
            curves = [bezier(_arc(at[first], at[last], bow + shift), 40) for bow in bows]  # noqa: B023
            gaps = np.linalg.norm(np.vstack(curves)[:, None] - others, axis=2)  # noqa: B023
            return float(gaps.min(initial=radius + 9))

        shift = (
            0 if clearance(0) >= radius + 9 else max((0, 22, -22, 44, -44, 70, -70), key=clearance)
        )
        for index, bow in zip(bundle, bows, strict=True):
            arc = _arc(at[first], at[last], bow + shift)
            controls[index] = arc if edges[index].source == first else arc[::-1]
    return [controls[index] for index in range(len(edges))]


def _arrow(curve: Floats, gap: float) -> str:
    """A head that stops `gap` short of the curve's end."""
    outside = np.flatnonzero(np.linalg.norm(curve - curve[-1], axis=1) > gap)
    if not len(outside):
        return ""
    direction = curve[-1] - curve[max(0, outside[-1] - 1)]
    direction /= max(1e-9, math.hypot(*direction))
    tip, aside = curve[-1] - direction * gap, np.array([-direction[1], direction[0]]) * 5.5
    corners = (tip, tip - direction * 13 + aside, tip - direction * 13 - aside)
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z"


def _cost_text(cost: Decimal) -> str:
    return spell(cost if len(spell(cost)) <= 10 or cost % 1 == 0 else round(cost, 2))


def _around(point: Floats, width: float, height: float, gap: float) -> Floats:
    """Centres for a box that just clears a circle, in each direction."""
    directions = np.column_stack([np.cos(_AROUND), -np.sin(_AROUND)])
    reach = np.clip(directions * 1.6, -1, 1) * (width / 2, height / 2)
    return cast(Floats, point + directions * gap + reach)


def _names_fit_inside(graph: Graph) -> bool:
    return all(text_width(name, NAME_SIZE) <= 27 for name in graph.nodes)


def stage_size(graph: Graph) -> Point:
    zoom = max(1, math.sqrt(len(graph.nodes) / 26), math.sqrt(len(graph.edges) / 60))
    if graph.placed and zoom > 1:  # Real towns are clustered, so enlarge the stage.
        points = fit([graph.positions[node] for node in graph.nodes], (WIDTH, HEIGHT), (0, 0), 1)
        gaps = np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, :2].max(axis=1)
        zoom = max(zoom, min(MAX_ZOOM, ROOMY_GAP / max(1, float(np.quantile(gaps, 0.2)))))
    return WIDTH * zoom, HEIGHT * zoom


def stage_points(graph: Graph, layout: LayOut) -> Floats:
    """Where the nodes go. A graph that has positions keeps its shape."""
    few, inside = len(graph.nodes) <= 8, _names_fit_inside(graph)
    margin = (110, 80) if few else (70, 58) if inside else (78, 38)
    return fit(node_positions(graph, layout), stage_size(graph), margin, 1 if graph.placed else 3)


def draw_diagram(
    graph: Graph, goals: frozenset[str], widest_note: str, layout: LayOut, room: Room | None = None
) -> Diagram:
    merged = replace(graph, edges=_merge_opposites(graph.edges))
    priced = any(edge.cost != 1 for edge in graph.edges)
    size: Point
    if room:
        size, stretch = room[0], 1.15 if graph.placed else 3
        points = fit(node_positions(graph, layout), *room, stretch)
    else:
        size, points = stage_size(graph), stage_points(graph, layout)
    return draw_at(merged, points, size, goals, widest_note, priced, may_grow=True)


def draw_small(graph: Graph, goals: frozenset[str], layout: LayOut) -> Diagram:
    """A thumbnail of a small graph. It is drawn at its final size, so that labels are legible."""
    size = (330, 250)
    merged = replace(graph, edges=_merge_opposites(graph.edges))
    points = fit(node_positions(graph, layout), size, (42, 38), 3)
    priced = any(edge.cost != 1 for edge in graph.edges)
    return draw_at(merged, points, size, goals, "", priced, radius=13)


def draw_at(
    graph: Graph,
    points: Floats,
    size: Point,
    goals: frozenset[str],
    widest_note: str,
    priced: bool,
    radius: float | None = None,
    may_grow: bool = False,
) -> Diagram:
    """A spot for each node and a line for each edge, in the graph's order."""
    count, edges, inside = len(graph.nodes), graph.edges, _names_fit_inside(graph)
    radius = (radius or (22 if count <= 12 else 17)) if inside else 10
    at = dict(zip(graph.nodes, points, strict=True))
    clear = {node: radius * 1.25 + (7 if node in goals else 3) for node in graph.nodes}

    lines, curves = [], []
    for edge, controls in zip(edges, _control_points(edges, at, radius), strict=True):
        length = np.linalg.norm(np.diff(controls, axis=0), axis=1).sum()
        curves.append(curve := bezier(controls, int(np.clip(length / 4, 12, 1000))))
        path = "M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}".format(*controls.flat)
        arrow = "" if edge.two_way else _arrow(curve, clear[edge.target] - 2)
        lines.append(Line(edge, path, arrow, _cost_text(edge.cost) if priced else ""))

    solids = np.array([[*(at[n] - clear[n] + 2), *(at[n] + clear[n] - 2)] for n in graph.nodes])
    longest = max(text_width(node, NAME_SIZE) for node in graph.nodes)
    # Long names are cut only as far as they must be for the labels to keep apart.
    tries = [(room, 1.0) for room in sorted({min(longest, r) for r in NAME_ROOMS}, reverse=True)]
    if may_grow and inside and count <= 12:
        tries.insert(0, (longest, GROWTH))
    for room, growth in tries:
        texts, labels = shorten_apart(dict.fromkeys(graph.nodes, room), NAME_SIZE), []
        for index, curve in enumerate(curves if priced else ()):
            places = curve[[round(t * (len(curve) - 1)) for t in _ALONG]]
            labels.append(Label(lines[index].cost_width * growth, 16 * growth, places, index))
        for node in graph.nodes:
            name = 0 if inside else text_width(texts[node], NAME_SIZE)
            width = (max(name, text_width(widest_note, NOTE_SIZE)) + 2) * growth
            height = 2 * LINE_HEIGHT * growth
            labels.append(Label(width, height, _around(at[node], width, height, clear[node] + 1)))
        chosen = place_labels(labels, solids, curves, size)
        if last_are_clear(len(labels) if growth > 1 else count, labels, chosen, solids, size):
            break
    spots = [Spot(node, texts[node], *at[node]) for node in graph.nodes]
    centres = [label.centres[choice] for label, choice in zip(labels, chosen, strict=True)]

    if priced:
        lines = [
            line._replace(cost_x=x, cost_y=y) for line, (x, y) in zip(lines, centres, strict=False)
        ]
    spots = [
        _captioned(spot, centre, label)
        for spot, centre, label in zip(spots, centres[-count:], labels[-count:], strict=True)
    ]
    return Diagram(*size, radius, inside, spots, lines, growth)


def _captioned(spot: Spot, centre: Floats, box: Label) -> Spot:
    """Aligns a node's text to the side of its box that is nearest the node."""
    x, y = centre - (spot.x, spot.y)
    side = 0 if abs(x) < box.width / 3 else 1 if x > 0 else -1
    anchor = ("middle", "start", "end")[side]
    below = _vertical_side(y)
    pivot = y - below * box.height / 2
    x, y = x - side * box.width / 2, pivot + below * LINE_HEIGHT
    return spot._replace(label_x=x, label_y=y, anchor=anchor, pivot_y=pivot)
