"""Walks by fewest edges: to offer a start and a goal, and to show part of a large graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from solver.formats.graph import Graph


def _spread(origin: str, neighbours: Mapping[str, Sequence[str]], reached: set[str]) -> list[str]:
    """The origin, then the nodes newly reached from it, by fewest edges."""
    order = [origin]
    reached.add(origin)
    for node in order:
        for neighbour in neighbours[node]:
            if neighbour not in reached:
                reached.add(neighbour)
                order.append(neighbour)
    return order


def neighbourhood(graph: Graph, origin: str, most_nodes: int, most_edges: int) -> Graph:
    """The part of a graph that is fewest edges from a node, or all of it if it is that small."""
    if len(graph.nodes) <= most_nodes and len(graph.edges) <= most_edges:
        return graph
    neighbours = defaultdict[str, list[str]](list)
    for source, target, *_ in graph.edges:
        neighbours[source].append(target)
        neighbours[target].append(source)
    near = dict.fromkeys(_spread(origin, neighbours, set())[:most_nodes])
    edges = [edge for edge in graph.edges if edge.source in near and edge.target in near]
    positions = {node: graph.positions[node] for node in near if node in graph.positions}
    return Graph(list(near), edges[:most_edges], positions=positions)


def far_apart(graph: Graph, start: str | None, goal: str | None) -> tuple[str, str]:
    """Fills in the missing ends, with many edges on the shortest path between them."""
    onward, back = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for source, target, _, two_way in graph.edges:
        onward[source].append(target)
        back[target].append(source)
        if two_way:
            onward[target].append(source)
            back[source].append(target)
    if start is None:
        end = goal
        if end is None:
            reached: set[str] = set()
            seeds = (n for n in graph.nodes if n not in reached and {*onward[n]} - {n})
            parts = (_spread(seed, onward, reached) for seed in seeds)
            seed = max(parts, key=len, default=graph.nodes)[0]
            end = _spread(seed, onward, set())[-1]
        start = _spread(end, back, set())[-1]
    return start, goal or _spread(start, onward, set())[-1]
