"""Positions for a graph that has none. Graphviz is given only numbers, never a user's text."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from solver.formats import graphviz
from solver.formats.graph import Point

MAX_FOR_NEATO = 300

Edges = Sequence[tuple[int, int]]
LayOut = Callable[[int, Edges, bool], list[Point] | None]
"""Works like `lay_out`, or returns None if the layout failed."""


def lay_out(nodes: int, edges: Edges, layered: bool) -> list[Point]:
    if not (library := graphviz.library()):
        return _lay_out_plainly(nodes, edges)
    kind, arrow = ("digraph", "->") if layered else ("graph", "--")
    statements = [
        'rankdir=LR; splines=false; node [shape=circle, label="", width=0.6]',
        *map(str, range(nodes)),
        *(f"{tail} {arrow} {head}" for tail, head in edges),
    ]
    engine = "sfdp" if nodes > MAX_FOR_NEATO else "dot" if layered else "neato"
    places = library.positions(f"strict {kind} {{ {'; '.join(statements)} }}", engine)
    return [(float(x), float(y)) for x, y in (place.split(",") for place in places)]


def _lay_out_plainly(nodes: int, edges: Edges) -> list[Point]:
    """A spring layout or, for a large graph, columns by distance from the first node."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph(list(edges))
    graph.add_nodes_from(range(nodes))
    parts = [min(part) for part in networkx.connected_components(graph)]
    if nodes <= MAX_FOR_NEATO:
        graph.add_edges_from(pairwise(parts))  # Link the components, or they drift apart.
        places = networkx.spring_layout(graph, iterations=200, seed=1)
        return [(float(places[node][0]), float(places[node][1])) for node in range(nodes)]
    columns = list(networkx.bfs_layers(graph, parts))
    points = {
        node: (1.6 * x / len(columns), (y + 0.5) / len(column))
        for x, column in enumerate(columns)
        for y, node in enumerate(column)
    }
    return [points[node] for node in range(nodes)]
