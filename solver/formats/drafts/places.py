"""Reads the positions of nodes, and projects longitude and latitude onto a plane."""

import math
from collections.abc import Iterable, Mapping
from statistics import median

from solver.formats.drafts.draft import Attributes, lowered
from solver.formats.graph import MAX_COST, Edge, Point

_DEGREES = (("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"), ("long", "lat"))
_DEGREE_SYSTEMS = ("epsg:4326", "+proj=longlat")


def _point(pair: object) -> Point | None:
    if isinstance(pair, str):
        pair = pair.strip("()[]! ").replace(",", " ").split()
    try:
        x, y, *_ = map(float, pair if isinstance(pair, Iterable) else ())
    except (TypeError, ValueError, OverflowError):
        return None
    return (x, y) if abs(x) <= MAX_COST and abs(y) <= MAX_COST else None


def _on_plane(node: Attributes) -> Point | None:
    if isinstance(graphics := node.get("graphics"), dict):
        drawn = lowered(graphics)
        point = _point((drawn.get("x"), drawn.get("y")))
        return point and (point[0], -point[1])  # On a screen, y points down.
    return _point(node.get("pos") or (node.get("x"), node.get("y")))


def _in_degrees(node: Attributes) -> Point | None:
    return next((_point((node[x], node.get(y))) for x, y in _DEGREES if x in node), None)


def _project(points: Mapping[str, Point]) -> dict[str, Point]:
    """Equirectangular projection: shapes are correct at the middle latitude."""
    longitudes, latitudes = zip(*points.values(), strict=True)
    middle = (min(latitudes) + max(latitudes)) / 2
    x_scale = math.cos(math.radians(middle))
    wrapped = [longitude % 360 for longitude in longitudes]
    # A map may lie across the 180th meridian.
    if max(wrapped) - min(wrapped) < max(longitudes) - min(longitudes) - 1:
        longitudes = tuple(wrapped)
    west = min(longitudes)
    return {
        node: ((longitude - west) * x_scale, latitude - middle)
        for node, longitude, latitude in zip(points, longitudes, latitudes, strict=True)
    }


def _costs_per_length(points: Mapping[str, Point], edges: list[Edge]) -> list[float]:
    return [
        float(cost) / length
        for source, target, cost, _ in edges
        if cost and source in points and target in points
        if (length := math.dist(points[source], points[target])) > 1e-9
    ]


def _costs_are_earth_distances(points: Mapping[str, Point], edges: list[Edge]) -> bool:
    """Whether x and y are degrees: the costs fit the projected lengths far better than the raw."""

    def spread(rates: list[float]) -> float:
        usual = median(rates)
        return median(abs(rate / usual - 1) for rate in rates)

    sample = edges[:: len(edges) // 1000 + 1]
    raw, projected = _costs_per_length(points, sample), _costs_per_length(_project(points), sample)
    return min(len(raw), len(projected)) >= 10 and spread(projected) < min(0.02, spread(raw) / 4)


def read_positions(
    nodes: Mapping[str, Attributes], edges: list[Edge], graph_attributes: Attributes
) -> dict[str, Point]:
    plane = {name: point for name, node in nodes.items() if (point := _on_plane(node))}
    globe = {name: point for name, node in nodes.items() if (point := _in_degrees(node))}
    points = max(plane, globe, key=len)
    system = str(graph_attributes.get("crs", "")).lower()
    may_be_degrees = all(abs(x) <= 360 and abs(y) <= 90 for x, y in points.values())
    if not points or system == "plane" or not may_be_degrees:
        return points
    declared = points is globe or any(name in system for name in _DEGREE_SYSTEMS)
    if not declared and not _costs_are_earth_distances(points, edges):
        return points
    points = _project(points)
    # Scale so that no edge is longer than its cost. Straight-line distance is then admissible.
    unit = min(0.9999 * min(_costs_per_length(points, edges), default=1), MAX_COST / 1000)
    return {node: (x * unit, y * unit) for node, (x, y) in points.items()}
