"""Positions for a graph that has none. Graphviz runs in a worker, and sees only numbers."""

from collections.abc import Sequence

from solver.graph import Point

MOST_FOR_NEATO = 300


def lay_out(nodes: int, edges: Sequence[tuple[int, int]], layered: bool) -> list[Point]:
    import pygraphviz  # Only workers pay for loading it.

    graph = pygraphviz.AGraph(directed=layered, rankdir="LR", splines="false")
    graph.node_attr.update(shape="circle", label="", width="0.6")
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    graph.layout("sfdp" if nodes > MOST_FOR_NEATO else "dot" if layered else "neato")
    points = (graph.get_node(node).attr["pos"].split(",") for node in range(nodes))
    return [(float(x), float(y)) for x, y in points]
