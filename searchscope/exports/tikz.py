"""A graph or a search tree as TikZ, with named styles and nodes, for a teacher to edit."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from searchscope.exports.latex import latex, latex_document
from searchscope.exports.plain_svg import export_theme
from searchscope.exports.sides import Side, sides_at
from searchscope.exports.span import Span
from searchscope.scenes.base import Picture
from searchscope.scenes.graph.diagram import NAME_SIZE, Line, bezier
from searchscope.scenes.graph.labelled import Marker
from searchscope.scenes.text import text_width, wrap
from searchscope.scenes.tree import TopDownTree, is_top_down_tree
from searchscope.templating import render
from solver import InputError
from solver.text.messages import Message, msg

UNITS_IN_A_CM = 72
"""A scene is then 10.8 cm wide, which is the width of the text on Beamer's narrowest slide."""
POINTS_IN_A_UNIT = 28.45 / UNITS_IN_A_CM
_COLOURS = (
    "ink",
    "quiet",
    "line",
    "blue",
    "blue-soft",
    "orange",
    "orange-ink",
    "green",
    "red",
    "purple",
    "purple-soft",
)
_KEYS = {
    **{role: role for role in ("current", "expanded", "frontier", "unreached", "skipped")},
    "goal": "unreached, goal",
    "backward": "frontier from goal",
    "missed": "circle, fill=ss-purple, inner sep=0pt",
    "fault": "unreached, overestimate",
}
"""The styles that draw each symbol of the legend."""


class Figure(NamedTuple):
    commands: list[str]
    width: float
    height: float
    radius: float
    type_size: float
    """All four are in the scene's units."""


def _cm(units: float) -> str:
    return f"{round(units / UNITS_IN_A_CM, 2) + 0:g}"


def _point(x: float, y: float) -> str:
    return f"({_cm(x)}, {_cm(0 - y)})"


def _node_names(names: Iterable[str]) -> list[str]:
    """Names that TikZ accepts, as like the states' own as they can be, and all different."""
    taken: dict[str, None] = {}
    for name in names:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[A-Za-z0-9]+", plain))[:24] or "node"
        stem = stem if stem[0].isalpha() else "n" + stem
        numbered = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
        taken[next(each for each in numbered if each not in taken)] = None
    return list(taken)


def _node(name: str, x: float, y: float, options: Iterable[str | bool], text: str = "") -> str:
    styles = ", ".join(option for option in options if isinstance(option, str) and option)
    return rf"\node[{styles}] ({name}) at {_point(x, y)} {{{text}}};"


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
        return _node(name, spot.x, spot.y, options)
    return _node(name, spot.x, spot.y, [*options, "named"], latex(spot.text))


def _edge(line: Line, style: str, names: Mapping[str, str], priced: bool = True) -> str:
    controls = np.array(re.findall(r"-?\d+", line.path), float).reshape(4, 2)
    start, first, second, end = controls
    bend = np.linalg.norm(first - (2 * start + end) / 3) + np.linalg.norm(
        second - (start + 2 * end) / 3
    )
    way = (
        f".. controls +{_point(*first - start)} and +{_point(*second - end)} .."
        if bend > 4
        else "--"
    )
    if priced and line.cost:
        # Of the points at each twentieth of the edge, a cost may be at 4 to 16.
        away = np.linalg.norm(bezier(controls, 21)[4:17] - (line.cost_x, line.cost_y), axis=1)
        along = (4 + away.argmin()) / 20
        place = "" if math.isclose(along, 0.5) else f", pos={along:.2g}"
        way += f" node[cost{place}] {{{latex(line.cost)}}}"
    arrow = ", ->" if priced and not line.edge.two_way else ""
    return rf"\draw[{style}{arrow}] ({names[line.edge.source]}) {way} ({names[line.edge.target]});"


def _graph(values: Mapping[str, Any]) -> Figure:
    diagram, markers = values["diagram"], values["markers"]
    states = [marker.spot.name for marker in markers]
    names = dict(zip(states, _node_names(states), strict=True))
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
    names, beside = _node_names(node.name for node in tree.nodes), tree.style.beside
    yield rf"\node[remark] at {_point(0, 10)} {{{latex(tree.caption)}}};"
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
        yield _node(name, node.x, node.y, options)
    styles = {"frontier": "frontier link", "skipped": "skipped link", "stale": "link"}
    for name, node in zip(names, tree.nodes, strict=True):
        style = "path link" if node.on_path else styles.get(node.role, "tree link")
        if node.parent is not None:
            corner = f" -- {_point(*node.link[1])}" if len(node.link) > 2 else ""
            start = names[node.parent] + ("" if beside else " label")
            yield rf"\draw[{style}] ({start}.south){corner} -- ({name}.north);"
        elif node.link:
            yield rf"\draw[{style}, densely dotted] ({name}.north) -- +(0, 0.15);"
    if tree.hidden:
        yield rf"\node[remark] at {_point(0, tree.height - 8)} {{{latex(tree.hidden)}}};"


def why_no_tikz(picture: Picture) -> Message | None:
    if picture.template == "problems/graph/scene.html" or is_top_down_tree(picture):
        return None
    return msg(
        "TikZ draws the search tree of any problem, and graphs that are small enough to label. "
        "For this picture, export SVG or PNG."
    )


def _figure(picture: Picture) -> Figure:
    if why := why_no_tikz(picture):
        raise InputError("format", why)
    if not is_top_down_tree(picture):
        return _graph(picture.values)
    tree = picture.values["tree"]
    size = tree.style.size
    return Figure(list(_tree_commands(tree)), tree.width, tree.height, size * 0.4, size)


def _legend(side: Side, figure: Figure) -> list[str]:
    keys, x, y = [], 10.0, figure.height + 14
    for entry in side.legend(whole=True):
        width = text_width(str(entry.title), figure.type_size) + 36
        if x + width > figure.width:
            x, y = 10, y + 22
        if style := _KEYS.get(entry.symbol):
            label = f"label={{right:{{{latex(entry.title)}}}}}"
            keys.append(rf"\node[{style}, key, {label}] at {_point(x, y)} {{}};")
            x += width
    return keys


def _page(side: Side, figure: Figure, colours: Sequence[tuple[str, str]]) -> str:
    return render(
        "exports/picture.tex",
        heading=latex(f"{side.title} · {side.position}"),
        told=[latex(each) for each in side.told],
        colours=colours,
        commands=figure.commands,
        legend=_legend(side, figure),
        size=round(2 * figure.radius * POINTS_IN_A_UNIT, 1),
        inner_points=round(figure.radius * 0.8 * POINTS_IN_A_UNIT),
        points=round(figure.type_size * POINTS_IN_A_UNIT),
    )


def _page_height(side: Side, figure: Figure) -> float:
    """Room for the margins, the heading, two rows of legend and the sentences, which are 8 pt."""
    size = 8 / POINTS_IN_A_UNIT
    lines = sum(len(list(wrap(str(each), size, figure.width))) for each in side.told)
    return figure.height + 2.8 * UNITS_IN_A_CM + lines * size * 1.25


def as_tikz(span: Span) -> str:
    sides = sides_at(span, span.places[0])
    figures = [_figure(side.picture) for side in sides]
    colours = [(name, export_theme()[f"--{name}"][1:].upper()) for name in _COLOURS]
    width = _cm(max(figure.width for figure in figures) + 2 * UNITS_IN_A_CM)
    height = _cm(max(map(_page_height, sides, figures)))
    packages = render("exports/picture_packages.tex", width=width, height=height)
    pages = (_page(side, figure, colours) for side, figure in zip(sides, figures, strict=True))
    return latex_document(packages.strip(), "\n\\newpage\n".join(map(str, pages)))
