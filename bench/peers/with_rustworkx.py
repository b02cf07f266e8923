from typing import Any

from rustworkx import PyGraph, astar_shortest_path, dijkstra_shortest_path_lengths

from bench.peers.lattice import distances, edges
from bench.timing import Timed, fastest


def _graph(rows: list[str]) -> Any:
    graph = PyGraph()
    graph.add_nodes_from(range(len(rows) ** 2))
    graph.add_edges_from([(a, b, 1.0) for a, b in edges(rows)])
    return graph


def astar(rows: list[str]) -> Timed:
    graph, h, goal = _graph(rows), distances(rows).__getitem__, len(rows) ** 2 - 1
    return fastest(lambda: len(astar_shortest_path(graph, 0, goal.__eq__, float, h)) - 1)


def ucs(rows: list[str]) -> Timed:
    graph, goal = _graph(rows), len(rows) ** 2 - 1
    # Its Dijkstra with paths is many times slower, so it is asked only for the length.
    return fastest(lambda: dijkstra_shortest_path_lengths(graph, 0, float, goal)[goal])
