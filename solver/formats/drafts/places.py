"""Where a file puts its nodes."""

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


def _flatten(points: Mapping[str, Point]) -> dict[str, Point]:
    """Degrees on a plane that is true to shape at the middle latitude."""
    longitudes, latitudes = zip(*points.values(), strict=True)
    middle = (min(latitudes) + max(latitudes)) / 2
    narrowing = math.cos(math.radians(middle))
    wrapped = [longitude % 360 for longitude in longitudes]
    # A map may lie across the 180th meridian.
    if max(wrapped) - min(wrapped) < max(longitudes) - min(longitudes) - 1:
        longitudes = tuple(wrapped)
    west = min(longitudes)
    return {
        node: ((longitude - west) * narrowing, latitude - middle)
        for node, longitude, latitude in zip(points, longitudes, latitudes, strict=True)
    }


def _rates(points: Mapping[str, Point], edges: list[Edge]) -> list[float]:
    """Each edge's cost for a unit of its length."""
    return [
        float(cost) / length
        for source, target, cost, _ in edges
        if cost and source in points and target in points
        if (length := math.dist(points[source], points[target])) > 1e-9
    ]


def _costs_follow_the_globe(points: Mapping[str, Point], edges: list[Edge]) -> bool:
    """Whether plain x and y are degrees, to judge by costs that are distances on the Earth."""

    def spread(rates: list[float]) -> float:
        usual = median(rates)
        return median(abs(rate / usual - 1) for rate in rates)

    sample = edges[:: len(edges) // 1000 + 1]
    flat, round_ = _rates(points, sample), _rates(_flatten(points), sample)
    return min(len(flat), len(round_)) >= 10 and spread(round_) < min(0.02, spread(flat) / 4)


def read_positions(
    nodes: Mapping[str, Attributes], edges: list[Edge], whole: Attributes
) -> dict[str, Point]:
    plane = {name: point for name, node in nodes.items() if (point := _on_plane(node))}
    globe = {name: point for name, node in nodes.items() if (point := _in_degrees(node))}
    points = max(plane, globe, key=len)
    system = str(whole.get("crs", "")).lower()
    if (
        not points
        or system == "plane"
        or any(abs(x) > 360 or abs(y) > 90 for x, y in points.values())
    ):
        return points
    declared = points is globe or any(name in system for name in _DEGREE_SYSTEMS)
    if not declared and not _costs_follow_the_globe(points, edges):
        return points
    points = _flatten(points)
    # In this unit no edge is longer than it costs, so straight lines never overestimate.
    unit = min(0.9999 * min(_rates(points, edges), default=1), MAX_COST / 1000)
    return {node: (x * unit, y * unit) for node, (x, y) in points.items()}
