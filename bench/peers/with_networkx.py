import networkx

from bench.peers.lattice import distances, edges
from bench.timing import Timed, fastest


def astar(rows: list[str]) -> Timed:
    graph, h, goal = networkx.Graph(edges(rows)), distances(rows), len(rows) ** 2 - 1
    return fastest(lambda: len(networkx.astar_path(graph, 0, goal, lambda cell, _: h[cell])) - 1)


def ucs(rows: list[str]) -> Timed:
    graph, goal = networkx.Graph(edges(rows)), len(rows) ** 2 - 1
    return fastest(lambda: len(networkx.dijkstra_path(graph, 0, goal)) - 1)
