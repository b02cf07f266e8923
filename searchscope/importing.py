"""Turns an uploaded file into the options of a link. It runs in a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote_plus

from solver.far_apart import far_apart
from solver.formats.graph_file import read_graph_file
from solver.formats.grid import looks_like_grid, read_ends, read_grid
from solver.formats.node_link import to_document
from solver.formats.typed import quote, write_typed
from solver.graph import Graph
from solver.messages import Message, msg
from solver.problems.graph import GraphProblem
from solver.sources import decode
from solver.store import Store

LONGEST_LINK = 6000
"""Proxies and mail programs commonly refuse more than 8,000 bytes."""
MOST_OFFERED = 500


@dataclass(frozen=True)
class Import:
    kind: str
    summary: Message
    notes: Sequence[Message] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    """How the file was read, and where the search would start and end."""
    cost_choices: Sequence[str] = ()
    nodes: Sequence[str] = ()
    link: Mapping[str, str] | None = None
    """The options that open it, once it has been kept."""


def _fits_a_link(text: str) -> bool:
    return len(text) <= LONGEST_LINK and len(quote_plus(text)) <= LONGEST_LINK


def link_to_grid(rows: list[str], store: Store) -> dict[str, str]:
    text = "\n".join(rows)
    return {"text": text} if _fits_a_link(text) else {"stored": store.save("grid", {"rows": rows})}


def _link_to_graph(graph: Graph, store: Store) -> dict[str, str]:
    if len(graph.edges) < LONGEST_LINK and _fits_a_link(text := write_typed(graph)):
        return {"text": text}
    return {"stored": store.save("graph", to_document(graph))}


def _ends(graph: Graph, asked: Mapping[str, Any]) -> dict[str, str]:
    start = asked.get("start") or graph.start
    goal = asked.get("goal") or " ".join(map(quote, graph.goals))
    if not (start and goal):
        known_goal = graph.find(goal.strip('"')) or next(iter(graph.goals), None)
        first, last = far_apart(graph, graph.find(start or ""), known_goal)
        start, goal = start or first, goal or quote(last)
    return {"start": start, "goal": goal}


def understand(data: bytes, name: str, asked: Mapping[str, Any], store: Store | None) -> Import:
    """With a store, the problem is also kept."""
    encoding = asked.get("encoding")
    text = decode(data, encoding)
    kind = asked.get("problem") or ("grid" if looks_like_grid(text) else "graph")
    if kind == "grid":
        rows = read_grid(text, "file")
        summary = msg(
            "A grid of {width:,} × {height:,} cells.", width=len(rows[0]), height=len(rows)
        )
        link = link_to_grid(rows, store) | read_ends(text) if store else None
        return Import("grid", summary, link=link)
    reading = read_graph_file(
        data, name, encoding, asked.get("cost_attribute"), asked.get("directed")
    )
    graph, link = reading.graph, None
    ends = _ends(graph, asked)
    if store:
        checked = GraphProblem(graph, ends["start"], ends["goal"], "zero").settings()
        ends = {end: str(checked[end]) for end in ends}
        link = _link_to_graph(graph, store) | ends
    settings = {"directed": reading.directed, "cost_attribute": reading.cost_attribute, **ends}
    nodes = graph.nodes[:MOST_OFFERED]
    return Import(
        "graph", reading.summary, reading.notes, settings, reading.cost_choices, nodes, link
    )
