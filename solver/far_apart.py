"""A start and a goal to offer for a graph that names none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from solver.graph import Graph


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
