"""Node-link JSON, as networkx and D3 write it. It is also the form in which graphs are stored."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from solver.formats.drafts import Draft, Link, check_size, with_text_keys
from solver.formats.drafts.direction import with_own_direction
from solver.formats.graph import Edge, Graph
from solver.formats.reading import Account, fault
from solver.text.messages import msg

_STRUCTURE = {"source", "target", "from", "to", "two_way", "exact", "directed"}
_PARTS = {"nodes", "directed", "multigraph", "graph", "start", "goal"}
_NOT_NODE_LINK = msg(
    "Node-link JSON needs a list of “nodes”, and a list of “edges” or “links” "
    "that each have a “source” and a “target”."
)


def _amount(name: str, amount: Decimal) -> dict[str, Any]:
    """An attribute as a JSON number. If a float would lose digits, “exact” holds them too."""
    if amount == int(amount):
        return {name: int(amount)}
    if Decimal(repr(float(amount))) == amount:
        return {name: float(amount)}
    return {name: float(amount), "exact": f"{amount:f}"}


def _exact(item: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """Use the exact digits, unless another program has since changed the number."""
    try:
        return {**item, name: item["exact"]} if float(item["exact"]) == float(item[name]) else item
    except (KeyError, TypeError, ValueError, OverflowError):
        return item


def to_document(graph: Graph) -> dict[str, Any]:
    nodes: dict[str, dict[str, Any]] = {node: {"id": node} for node in graph.nodes}
    for node, h in graph.estimates.items():
        nodes[node] |= _amount("h", h)
    for node, point in graph.positions.items():
        nodes[node]["pos"] = list(point)
    if graph.start is not None:
        nodes[graph.start]["start"] = True
    for rank, node in enumerate(graph.goals, 1):
        nodes[node]["goal"] = rank
    directed, edges = graph.directed is not False, []
    for source, target, cost, two_way in graph.edges:
        edge = {"source": source, "target": target, **_amount("weight", cost)}
        if directed and two_way:
            # networkx has no mixed graphs, so write the reverse direction as a separate edge.
            back = edge | {"source": target, "target": source, "way_back": True}
            edges += [edge | {"two_way": True}, back]
        else:
            edges.append(edge)
    return {
        "directed": directed,
        "multigraph": True,
        "graph": {"crs": "plane", "aliases": graph.aliases},
        "nodes": list(nodes.values()),
        "edges": edges,
    }


def from_document(document: Mapping[str, Any]) -> Graph:
    """The inverse of `to_document`. JSON from other programs goes through `read_node_link`."""
    graph = Graph([], [], aliases=document["graph"]["aliases"])
    ranks = {}
    for node in document["nodes"]:
        graph.nodes.append(name := node["id"])
        if "h" in node:
            graph.estimates[name] = Decimal(str(node.get("exact", node["h"])))
        if "pos" in node:
            graph.positions[name] = tuple(node["pos"])
        if "start" in node:
            graph.start = name
        if "goal" in node:
            ranks[node["goal"]] = name
    graph.goals = [ranks[rank] for rank in sorted(ranks)]
    for edge in document["edges"]:
        if "way_back" not in edge:
            cost = Decimal(str(edge.get("exact", edge["weight"])))
            two_way = "two_way" in edge or not document["directed"]
            graph.edges.append(Edge(edge["source"], edge["target"], cost, two_way))
    return graph


def write_json(graph: Graph) -> str:
    return json.dumps(to_document(graph), ensure_ascii=False) + "\n"


def _id(value: object) -> str:
    if isinstance(value, dict):  # D3 replaces an id with the node itself once it has drawn a link.
        value = value.get("id", value.get("index"))
    return str(tuple(value) if isinstance(value, list) else value)


def _flattened(item: dict[Any, Any]) -> dict[str, Any]:
    """Some libraries keep an item's attributes one level down."""
    for name in ("data", "attributes", "properties", "metadata"):
        if isinstance(inner := item.get(name), dict):
            return with_text_keys(inner | {k: value for k, value in item.items() if k != name})
    return with_text_keys(item)


def _edges_key(document: dict[str, Any]) -> str:
    return "edges" if "edges" in document else "links"


def is_node_link(document: dict[str, Any]) -> bool:
    edges = document.get(_edges_key(document))
    return isinstance(edges, list) and all(isinstance(edge, dict) for edge in edges)


def read_node_link(document: dict[str, Any], account: Account) -> Draft:
    nodes, edges = document.get("nodes", []), document[_edges_key(document)]
    if not isinstance(nodes, list):
        raise fault(_NOT_NODE_LINK)
    others = (name for name in document if name not in (*_PARTS, _edges_key(document)))
    account.note_unused(msg("These parts of the file are not used: {names}."), others)
    edges = [_flattened(edge) for edge in edges if not edge.get("way_back")]
    check_size(len(nodes), len(edges))
    graph_attributes = document["graph"] if isinstance(document.get("graph"), dict) else {}
    ends_named = {role: document[role] for role in ("start", "goal") if role in document}
    draft = Draft(msg("Node-link JSON"), account, attributes=graph_attributes | ends_named)
    default = document.get("directed", graph_attributes.get("directed"))
    if default is None:
        account.note(msg("The file does not say “directed”, so its edges are two-way by default."))
    for number, edge in enumerate(edges, 1):
        source, target = edge.get("source", edge.get("from")), edge.get("target", edge.get("to"))
        if source is None or target is None:
            raise fault(msg("Edge {number} needs a source and a target.", number=number))
        rest = {k: v for k, v in _exact(edge, "weight").items() if k not in _STRUCTURE}
        link = Link(_id(source), _id(target), True, rest)
        link = with_own_direction(link, "directed", edge.get("directed", default))
        draft.links.append(link._replace(two_way=True) if edge.get("two_way") is True else link)
    nodes = [_flattened(node) if isinstance(node, dict) else {"id": node} for node in nodes]
    ids = [
        _id(next((node[name] for name in ("id", "key", "name") if name in node), index))
        for index, node in enumerate(nodes)
    ]
    ends = {end for link in draft.links for end in link[:2]}
    # D3 and older versions of networkx refer to a node by its index in the list.
    by_index = not ends <= set(ids) and ends <= set(map(str, range(len(nodes))))
    if by_index and not any(isinstance(node.get("id"), int) for node in nodes):
        nodes = [{"name": name, **node} for name, node in zip(ids, nodes, strict=True)]
        ids = list(map(str, range(len(nodes))))
    for name, node in zip(ids, nodes, strict=True):
        draft.add_node(name, _exact(node, "h"))
    if not nodes:
        draft.add_ends()
    return draft
