"""Breadth-first walks, to suggest a start and a goal, and to preview part of a large graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from solver.formats.graph import Graph


def _bfs(origin: str, neighbours: Mapping[str, Sequence[str]], reached: set[str]) -> list[str]:
    """The origin, then the nodes not in `reached`, in breadth-first order. Updates `reached`."""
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
    near = dict.fromkeys(_bfs(origin, neighbours, set())[:most_nodes])
    edges = [edge for edge in graph.edges if edge.source in near and edge.target in near]
    positions = {node: graph.positions[node] for node in near if node in graph.positions}
    return Graph(list(near), edges[:most_edges], positions=positions)


def far_apart(graph: Graph, start: str | None, goal: str | None) -> tuple[str, str]:
    """Choose a start or a goal that is missing, so that the two are many edges apart."""
    successors, predecessors = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for source, target, _, two_way in graph.edges:
        successors[source].append(target)
        predecessors[target].append(source)
        if two_way:
            successors[target].append(source)
            predecessors[source].append(target)
    if start is None:
        end = goal
        if end is None:  # Take the far end of the largest part of the graph.
            reached: set[str] = set()
            seeds = (n for n in graph.nodes if n not in reached and {*successors[n]} - {n})
            parts = (_bfs(seed, successors, reached) for seed in seeds)
            seed = max(parts, key=len, default=graph.nodes)[0]
            end = _bfs(seed, successors, set())[-1]
        start = _bfs(end, predecessors, set())[-1]
    return start, goal or _bfs(start, successors, set())[-1]
