"""A labelled graph, or the tree of a path search, in TikZ."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from searchscope.exports.latex import latex
from searchscope.exports.tikz.figure import Figure, node_names, place, point
from searchscope.scenes.graph.diagram import NAME_SIZE, Line, bezier
from searchscope.scenes.graph.labelled import Marker
from searchscope.scenes.tree import TopDownTree


def _role(role: str, backward: bool) -> str:
    return f"{role} from goal" if backward and role in ("frontier", "expanded") else role


def _styled(style: str, text: str) -> str:
    return rf"\textcolor{{ss-{style}}}{{{latex(text)}}}" if text else ""


def _graph_node(name: str, marker: Marker, values: Mapping[str, Any]) -> str:
    spot, inside, focus = marker.spot, values["diagram"].names_inside, values["focus"]
    score, estimate = _styled("orange-ink", marker.score), _styled("quiet", marker.estimate)
    lines = [estimate, score] if inside else [latex(spot.text), score or estimate]
    text = r"\\".join(filter(None, lines))
    # The place of a label that is beside its node is that of its nearer edge.
    outward = {"start": 20, "end": -20}.get(spot.anchor, 0)
    angle = round(math.degrees(math.atan2(-spot.label_y, spot.label_x + outward)) / 45) * 45 % 360
    options = [
        _role(marker.role, marker.backward),
        marker.goal and "goal",
        spot.name in focus.overestimated and "overestimate",
        text and f"label={{{angle}:{{{text}}}}}",
    ]
    if not inside:
        return place(name, spot.x, spot.y, options)
    return place(name, spot.x, spot.y, [*options, "named"], latex(spot.text))


def _edge(line: Line, style: str, names: Mapping[str, str], priced: bool = True) -> str:
    controls = np.array(re.findall(r"-?\d+", line.path), float).reshape(4, 2)
    start, first, second, end = controls
    bend = np.linalg.norm(first - (2 * start + end) / 3) + np.linalg.norm(
        second - (start + 2 * end) / 3
    )
    way = (
        f".. controls +{point(*first - start)} and +{point(*second - end)} .." if bend > 4 else "--"
    )
    if priced and line.cost:
        # Of the points at each twentieth of the edge, a cost may be at 4 to 16.
        away = np.linalg.norm(bezier(controls, 21)[4:17] - (line.cost_x, line.cost_y), axis=1)
        along = (4 + away.argmin()) / 20
        place = "" if math.isclose(along, 0.5) else f", pos={along:.2g}"
        way += f" node[cost{place}] {{{latex(line.cost)}}}"
    arrow = ", ->" if priced and not line.edge.two_way else ""
    return rf"\draw[{style}{arrow}] ({names[line.edge.source]}) {way} ({names[line.edge.target]});"


def graph_figure(values: Mapping[str, Any]) -> Figure:
    diagram, markers = values["diagram"], values["markers"]
    states = [marker.spot.name for marker in markers]
    names = dict(zip(states, node_names(states), strict=True))
    path = "solution link" if values["focus"].solved else "path link"
    styles = {"plain": "link", "tree": "tree link", "frontier": "frontier link", "path": path}
    commands = [
        *(_graph_node(names[marker.spot.name], marker, values) for marker in markers),
        r"\begin{scope}[on background layer]",
        *("  " + _edge(line, "inconsistent link", names, False) for line in values["faults"]),
        *("  " + _edge(line, "cheapest link", names, False) for line in values["missed"]),
        *("  " + _edge(line, styles[role], names) for line, role in values["lines"]),
        r"\end{scope}",
    ]
    return Figure(commands, diagram.width, diagram.height, diagram.radius, NAME_SIZE)


def _tree_commands(tree: TopDownTree) -> Iterator[str]:
    names, beside = node_names(node.name for node in tree.nodes), tree.style.beside
    yield rf"\node[remark] at {point(0, 10)} {{{latex(tree.caption)}}};"
    for name, node in zip(names, tree.nodes, strict=True):
        text = r"\\".join(map(latex, node.lines))
        note = _styled("orange-ink" if node.role == "frontier" else "quiet", node.note)
        options = [
            _role(node.role, node.backward),
            node.goal and node.role != "skipped" and "goal",
            f"label={{right:{{{text} {note}}}}}" if beside else f"label={{right:{{{note}}}}}",
            not beside and f"label={{[name={name} label]below:{{{text}}}}}",
            node.folded > 0 and f"label={{[hidden count]left:{{+{node.folded}}}}}",
        ]
        yield place(name, node.x, node.y, options)
    styles = {"frontier": "frontier link", "skipped": "skipped link", "stale": "link"}
    for name, node in zip(names, tree.nodes, strict=True):
        style = "path link" if node.on_path else styles.get(node.role, "tree link")
        if node.parent is not None:
            corner = f" -- {point(*node.link[1])}" if len(node.link) > 2 else ""
            start = names[node.parent] + ("" if beside else " label")
            yield rf"\draw[{style}] ({start}.south){corner} -- ({name}.north);"
        elif node.link:
            yield rf"\draw[{style}, densely dotted] ({name}.north) -- +(0, 0.15);"
    if tree.hidden:
        yield rf"\node[remark] at {point(0, tree.height - 8)} {{{latex(tree.hidden)}}};"


def tree_figure(tree: TopDownTree) -> Figure:
    size = tree.style.size
    return Figure(list(_tree_commands(tree)), tree.width, tree.height, size * 0.4, size)
