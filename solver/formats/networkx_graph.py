"""A networkx graph, given in Python."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from solver.formats.drafts import Costs, Draft, Link, with_text_keys
from solver.formats.drafts.assembly import assemble
from solver.formats.graph import Graph
from solver.formats.reading import Account
from solver.text.messages import msg


def _pairs(graph: Any) -> list[tuple[Any, Any]]:
    """The joined pairs, in an order that keeps the order of each node's neighbours."""
    pairs = [(u, v) for u in graph for v in graph[u]]
    if graph.is_directed():
        return pairs
    first: dict[frozenset[Any], tuple[Any, Any]] = {}
    for pair in pairs:
        first.setdefault(frozenset(pair), pair)
    order = TopologicalSorter(dict.fromkeys(first, ()))
    for u in graph:
        for before, after in pairwise(frozenset((u, v)) for v in graph[u]):
            order.add(after, before)
    try:
        return [first[pair] for pair in order.static_order()]
    except CycleError:
        return list(first.values())


def from_networkx(nx_graph: Any, cost_attribute: str | None = None) -> Graph:
    """A node's name is `str(node)`, or `repr(node)` where that is needed to tell two apart."""
    uses = Counter(map(str, nx_graph))
    draft, names = Draft(msg("networkx graph"), Account(), attributes=nx_graph.graph), {}
    for node, attributes in nx_graph.nodes(data=True):
        name = str(node) if uses[str(node)] == 1 and str(node).strip() else repr(node)
        while name in draft.nodes:
            name += "'"
        names[node] = name
        # A caller refers to its own nodes, so labels must not rename them.
        draft.nodes[name] = {**attributes, "label": name}
    two_way = not nx_graph.is_directed()
    for u, v in _pairs(nx_graph):
        for data in nx_graph[u][v].values() if nx_graph.is_multigraph() else [nx_graph[u][v]]:
            draft.links.append(Link(names[u], names[v], two_way, with_text_keys(data)))
    costs = Costs(draft)
    return assemble(draft, costs.read(costs.choose(cost_attribute)))
