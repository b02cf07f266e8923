"""Graphviz as Viz.js has built it for browsers."""

import json
import re
from typing import Any

import outside

from searchscope.browser.parts import need
from solver.formats.drafts import check_size
from solver.formats.graphviz import Attributes, DotError, DotGraph

_JSON_KEYS = ("_gvid", "name", "tail", "head")
"""Graphviz's JSON uses these itself, so an attribute with such a name goes through it disguised."""
_DISGUISE = "searchscope_"
_CLASH_OR_STRING = re.compile(rf'("?)\b({"|".join(_JSON_KEYS)})\1(?=\s*=)|"(?:[^"\\]|\\.)*+"')


def _render(dot: str, **options: object) -> Any:
    need("graphviz")
    return json.loads(outside.renderDot(dot, json.dumps(options)))


def _attributes(item: dict[str, Any]) -> Attributes:
    given = {name: text for name, text in item.items() if text and name not in _JSON_KEYS}
    if given.get("label") == r"\N":  # Viz.js gives this to every node that has no label.
        del given["label"]
    return {name.removeprefix(_DISGUISE): text for name, text in given.items()}


class Viz:
    def positions(self, dot: str, engine: str) -> list[str]:
        graph = json.loads(_render(dot, format="json0", engine=engine)["output"])
        return [node["pos"] for node in graph.get("objects", ())]

    def parse(self, dot: str) -> DotGraph:
        dot = _CLASH_OR_STRING.sub(lambda m: _DISGUISE + m[2] if m[2] else m[0], dot)
        # Viz.js always lays a graph out. This engine does nothing, but complain of the drawing.
        idle = {"layout": "nop", "splines": "none", "overlap": "true"}
        answer = _render(dot, format="dot_json", engine="nop", graphAttributes=idle)
        said = [error["message"] for error in answer["errors"]]
        if "output" not in answer or any(each.startswith("syntax") for each in said):
            raise DotError("\n".join(said))
        graph = json.loads(answer["output"], strict=False)
        nodes = {node["_gvid"]: node for node in graph.get("objects", [])[graph["_subgraph_cnt"] :]}
        edges = graph.get("edges", [])
        check_size(len(nodes), len(edges))
        return DotGraph(
            graph["directed"],
            graph["strict"],
            graph.get("crs"),
            {node["name"]: _attributes(node) for node in nodes.values()},
            [(nodes[e["tail"]]["name"], nodes[e["head"]]["name"], _attributes(e)) for e in edges],
        )
