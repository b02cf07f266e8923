"""Graphviz DOT. Graphviz's native parser may crash, so the server runs this in a worker."""

import html
import re

from solver.formats import graphviz
from solver.formats.drafts import Draft, Link, check_size
from solver.formats.graph import Graph
from solver.formats.graphviz import DotError, DotGraph
from solver.formats.reading import Source
from solver.formats.reading.account import NOT_UNDERSTOOD, Account, fault
from solver.options import spell
from solver.text.messages import excerpt, msg

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_ESTIMATE_IN_LABEL = re.compile(r"(?:^|\\[nlr]|,?\s)\(?h(?:\(\w+\))? ?[=:] ?(\d[\d.]*)\)?$")
_GROUP_TO_GROUP = re.compile(r"\{([^{}]*+)\}\s*-[->](?=[^{};]{0,80}\{([^{}]*+)\})")
_BRACKET = re.compile(rf"{_STRING_OR_COMMENT.pattern}|#[^\n]*|[{{}}<]", re.DOTALL)
_ANGLE = re.compile("[<>]")


def _end_of_graph(text: str) -> int:
    """The index just after the brace that closes the first graph."""
    depth = at = 0
    while found := _BRACKET.search(text, at):
        at = found.end()
        angles = 1 if found[0] == "<" else 0
        while angles and (angle := _ANGLE.search(text, at)):  # Skip an HTML label and its braces.
            at = angle.end()
            angles += 1 if angle[0] == "<" else -1
        if angles:
            break
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[0] == "}" and depth <= 0:
            return at
    return len(text)


def _blanked(found: re.Match[str]) -> str:
    """Reduce a string to one quotation mark and a comment to nothing. Keep their line breaks."""
    mark = '"' if found[0].startswith('"') else ""
    return mark + "\n" * found[0].count("\n")


def _only_the_graph(text: str, account: Account) -> str:
    """Cut the text after the first graph, and report the rest, which Graphviz would ignore."""
    end = _end_of_graph(text)
    last = text.count("\n", 0, end) + 1
    rest = re.sub("#.*", "", _STRING_OR_COMMENT.sub(_blanked, text[end:]))
    if more := re.search(r"->|\w *--|[{\[=]", rest):
        why = msg(
            "The graph ends on line {last}, but more follows. "
            "Remove a stray “}}”, or keep one graph in the file."
        )
        raise fault(why.using(last=last), last + rest.count("\n", 0, more.start()))
    lines = enumerate(rest.split("\n"), last)
    account.use_all()
    account.leave_out((number for number, line in lines if line.strip(" \t;")), NOT_UNDERSTOOD)
    return text[:end]


def _check_size(text: str) -> int:
    """Refuse a graph that is too large, before parsing it. Return the number of arrows."""
    bare = _STRING_OR_COMMENT.sub(" n ", text)
    # {a b} -> {c d} joins every pair, so a short file can ask for millions of edges.
    groups = _GROUP_TO_GROUP.findall(bare)
    pairs = sum(len(re.findall(r"\w+", a)) * len(re.findall(r"\w+", b)) for a, b in groups)
    arrows = bare.count("->") + bare.count("--")
    check_size(edges=arrows + pairs)
    return arrows


def _parse(text: str) -> DotGraph:
    if not (library := graphviz.library()):
        why = msg(
            "Reading DOT needs pygraphviz, which is not installed here. "
            "Save the graph as GraphML, JSON or CSV instead."
        )
        raise fault(why)
    # The text is already decoded, so override its charset. "#line" resets line numbers.
    unicode = re.sub(r'(?i)\bcharset\s*=\s*"?[\w-]+"?', "charset=utf8", text)
    try:
        return library.parse("#line 1\n" + unicode)
    except DotError as error:
        raise _syntax_error(str(error)) from None


def _syntax_error(stderr: str) -> Exception:
    line = re.search(r" in line (\d+)", stderr)
    if split := re.search(r"badly delimited number '(.*)'", stderr):
        why = msg("DOT would split “{text}” in two. Put the whole name or value in quotes.")
        why = why.using(text=excerpt(split[1]))
    elif "memory exhausted" in stderr:
        why = msg("This chain is too long, or nested too deeply, for Graphviz. Split it up.")
    elif near := re.search(r" near '(.+)'", stderr):
        why = msg("This is not valid DOT, near “{text}”.", text=excerpt(near[1]))
    else:
        why = msg("This is not valid DOT. A brace or quotation mark may not be closed.")
    return fault(why, int(line[1]) if line else None)


def _label(label: str, node: str) -> str:
    """A label as Graphviz would show it, on one line."""
    if re.search(r"</\w+>|<br\b", label, re.IGNORECASE):
        label = " ".join(re.sub(r"<[^<>]*>", " ", label).split())
    escapes = {"N": node, "n": " ", "l": " ", "r": " "}
    label = re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), label)
    return re.sub(r"&#?\w{1,32};", lambda match: html.unescape(match[0]), label)


def _arrowheads(attrs: dict[str, str], default: str) -> list[bool]:
    """Whether an edge is drawn with an arrowhead at its tail, and at its head."""
    direction = attrs.pop("dir", default)
    return [
        direction in ("back", "both") and attrs.get("arrowtail") != "none",
        direction not in ("back", "none") and attrs.get("arrowhead") != "none",
    ]


def read_dot(source: Source) -> Draft:
    arrows = _check_size(source.text)
    graph = _parse(_only_the_graph(source.text, source.account))
    draft = Draft(msg("Graphviz DOT"), source.account)
    draft.attributes = {"crs": graph.crs}
    for name, attrs in graph.nodes.items():
        is_record = attrs.get("shape", "").endswith("record")
        for place in ("xlabel", "label"):
            if shown := _ESTIMATE_IN_LABEL.search(attrs.get(place, "")[:1000]):
                attrs.setdefault("h", shown[1])
                attrs[place] = attrs[place][: shown.start()]
        attrs["label"] = "" if is_record else _label(attrs.get("label", ""), name)
        draft.nodes[name] = attrs
    for tail, head, attrs in graph.edges:
        if "invis" not in attrs.get("style", ""):
            if "label" in attrs:
                attrs["label"] = _label(attrs["label"], "")
            arrowheads = _arrowheads(attrs, "forward" if graph.directed else "none")
            draft.links.append(Link(tail, head, False, attrs).as_drawn(arrowheads))
    draft.note_invisible_edges(len(graph.edges) - len(draft.links))
    if graph.strict and arrows > len(graph.edges):
        note = msg("The graph is strict, so a repeated edge replaces the earlier one.")
        source.account.note(note)
    return draft


def _quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def write_dot(graph: Graph) -> str:
    """DOT that Graphviz draws, and that reads back as the same graph."""
    directed = graph.directed is not False
    lines = ["digraph {" if directed else "graph {", "  crs=plane"]
    ids, taken = {}, set(graph.nodes)
    ranks = {goal: rank for rank, goal in enumerate(graph.goals, 1)}
    for number, node in enumerate(graph.nodes):
        attrs: dict[str, str] = {}
        name = node
        # Some characters do not survive in an id, so such a name is written as a label.
        if re.search(r"[\\&<=]|^%", node):
            attrs["label"] = re.sub("[&<=]", lambda match: f"&#{ord(match[0])};", node)
            name = f"n{number}"
            while name in taken:
                name += "_"
        ids[node] = _quote(name)
        if node in graph.positions:
            attrs["pos"] = "{!r},{!r}!".format(*graph.positions[node])
        if node in graph.estimates:
            attrs["h"] = spell(graph.estimates[node])
        if node == graph.start:
            attrs["start"] = "true"
        if node in ranks:
            attrs |= {"goal": str(ranks[node]), "peripheries": "2"}
        listed = ", ".join(f"{key}={_quote(value)}" for key, value in attrs.items())
        lines.append(f"  {ids[node]} [{listed}]" if attrs else f"  {ids[node]}")
    for source, target, cost, two_way in graph.edges:
        both = ", dir=both" if directed and two_way else ""
        ends = f"{ids[source]} {'->' if directed else '--'} {ids[target]}"
        lines.append(f'  {ends} [cost="{spell(cost)}", label="{spell(cost)}"{both}]')
    return "\n".join(lines) + "\n}\n"
