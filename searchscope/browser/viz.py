"""Graphviz as Viz.js has built it for browsers."""

import json
from typing import Any

import outside

from searchscope.browser.parts import need
from solver.formats.drafts import check_size
from solver.formats.graphviz import Attributes, DotError, DotGraph

_NOT_ATTRIBUTES = ("_gvid", "name", "tail", "head")


def _render(dot: str, **options: object) -> Any:
    need("graphviz")
    return json.loads(outside.renderDot(dot, json.dumps(options)))


def _attributes(item: dict[str, Any]) -> Attributes:
    return {name: text for name, text in item.items() if text and name not in _NOT_ATTRIBUTES}


class Viz:
    def positions(self, dot: str, engine: str) -> list[str]:
        graph = json.loads(_render(dot, format="json0", engine=engine)["output"])
        return [node["pos"] for node in graph.get("objects", ())]

    def parse(self, dot: str) -> DotGraph:
        # Viz.js always lays a graph out. This engine does nothing, but complain of the drawing.
        idle = {"layout": "nop", "splines": "none", "overlap": "true"}
        answer = _render(dot, format="dot_json", engine="nop", graphAttributes=idle)
        said = [error["message"] for error in answer["errors"]]
        if "output" not in answer or any(each.startswith("syntax") for each in said):
            raise DotError("\n".join(said))
        graph = json.loads(answer["output"], strict=False)
        nodes = {node["_gvid"]: node for node in graph.get("objects", [])[graph["_subgraph_cnt"] :]}
        edges = sorted(graph.get("edges", ()), key=lambda edge: edge["_gvid"])
        check_size(len(nodes), len(edges))
        return DotGraph(
            graph["directed"],
            graph["strict"],
            graph.get("crs"),
            {node["name"]: _attributes(node) for node in nodes.values()},
            [(nodes[e["tail"]]["name"], nodes[e["head"]]["name"], _attributes(e)) for e in edges],
        )
