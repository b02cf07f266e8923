"""Positions for a graph that has none. Graphviz is given only numbers, never a user's text."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from solver.formats.graph import Point

MAX_FOR_NEATO = 300

LayOut = Callable[[int, Sequence[tuple[int, int]], bool], list[Point] | None]
"""Works like `lay_out`, or returns None if the layout failed."""


def lay_out(nodes: int, edges: Sequence[tuple[int, int]], layered: bool) -> list[Point]:
    try:
        import pygraphviz  # It is slow to import, and often not needed.
    except ImportError:  # It has no wheel for Alpine, or for Windows on ARM.
        return _lay_out_plainly(nodes, edges)

    graph = pygraphviz.AGraph(directed=layered, rankdir="LR", splines="false")
    graph.node_attr.update(shape="circle", label="", width="0.6")
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    graph.layout("sfdp" if nodes > MAX_FOR_NEATO else "dot" if layered else "neato")
    points = (graph.get_node(node).attr["pos"].split(",") for node in range(nodes))
    return [(float(x), float(y)) for x, y in points]


def _lay_out_plainly(nodes: int, edges: Sequence[tuple[int, int]]) -> list[Point]:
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
