"""Graphviz DOT. Graphviz parses it, in native code, so a server reads it only in a worker."""

import ctypes
import html
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from solver.formats.drafts.draft import Draft, Link, check_size
from solver.formats.graph import Graph
from solver.formats.reading.account import NOT_UNDERSTOOD, Account, fault
from solver.formats.reading.source import Source
from solver.options import spell
from solver.text.messages import counted, excerpt, msg

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_ESTIMATE_SHOWN = re.compile(r"(?:^|\\[nlr]|,?\s)\(?h(?:\(\w+\))? ?[=:] ?(\d[\d.]*)\)?$")
_GROUP_TO_GROUP = re.compile(r"\{([^{}]*+)\}\s*-[->](?=[^{};]{0,80}\{([^{}]*+)\})")
_BRACKET = re.compile(rf"{_STRING_OR_COMMENT.pattern}|#[^\n]*|[{{}}<]", re.DOTALL)
_ANGLE = re.compile("[<>]")


def _end_of_graph(text: str) -> int:
    """The place after the brace that closes the first graph."""
    depth = at = 0
    while found := _BRACKET.search(text, at):
        at, angles = found.end(), int(found[0] == "<")
        while angles and (angle := _ANGLE.search(text, at)):  # An HTML label may hold anything.
            at, angles = angle.end(), angles + (1 if angle[0] == "<" else -1)
        if angles:
            break
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[0] == "}" and depth <= 0:
            return at
    return len(text)


def _only_the_graph(text: str, account: Account) -> str:
    """Graphviz stops at the first graph's end, and says nothing of what follows."""
    end = _end_of_graph(text)
    last = text.count("\n", 0, end) + 1
    rest = _STRING_OR_COMMENT.sub(
        lambda m: m[0][0].strip("/") + "\n" * m[0].count("\n"), text[end:]
    )
    rest = re.sub("#.*", "", rest)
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
    """Gives about how many edges are written."""
    bare = _STRING_OR_COMMENT.sub(" n ", text)
    # {a b} -> {c d} joins every pair, so a short file can ask for millions of edges.
    groups = _GROUP_TO_GROUP.findall(bare)
    pairs = sum(len(re.findall(r"\w+", a)) * len(re.findall(r"\w+", b)) for a, b in groups)
    check_size(edges=(arrows := bare.count("->") + bare.count("--")) + pairs)
    return arrows


def _parse(text: str) -> Any:
    try:
        import pygraphviz
    except ImportError:
        why = msg(
            "Reading DOT needs pygraphviz, which is not installed here. "
            "Save the graph as GraphML, JSON or CSV instead."
        )
        raise fault(why) from None

    # Graphviz tells of a mistake only on standard error, and may still give part of the graph.
    with tempfile.TemporaryFile() as complaints:
        usual = os.dup(2)
        os.dup2(complaints.fileno(), 2)
        try:
            # The text is Unicode by now, whatever charset it names. "#line" resets the count.
            unicode = re.sub(r'(?i)\bcharset\s*=\s*"?[\w-]+"?', "charset=utf8", text)
            graph = pygraphviz.AGraph(string="#line 1\n" + unicode)
        except pygraphviz.DotError:
            graph = None
        finally:
            os.dup2(usual, 2)
            os.close(usual)
        complaints.seek(0)
        complaint = complaints.read(2000).decode(errors="replace")
    if graph is None or re.search(r"(?m)^(Error|Warning):", complaint):
        raise _explained(complaint)
    return graph


def _explained(complaint: str) -> Exception:
    line = re.search(r" in line (\d+)", complaint)
    if split := re.search(r"badly delimited number '(.*)'", complaint):
        why = msg("DOT would split “{text}” in two. Put the whole name or value in quotes.")
        why = why.using(text=excerpt(split[1]))
    elif "memory exhausted" in complaint:
        why = msg("This chain is too long, or nested too deeply, for Graphviz. Split it up.")
    elif near := re.search(r" near '(.+)'", complaint):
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
    return re.sub(r"&#?\w+;", lambda match: html.unescape(match[0]), label)


def _arrowheads(own: dict[str, str], usual: str) -> list[bool]:
    """Whether an edge is drawn with an arrowhead at its tail, and at its head."""
    direction = own.pop("dir", usual)
    return [
        direction in ("back", "both") and own.get("arrowtail") != "none",
        direction not in ("back", "none") and own.get("arrowhead") != "none",
    ]


def read_dot(source: Source) -> Draft:
    arrows = _check_size(source.text)
    graph = _parse(_only_the_graph(source.text, source.account))
    # The wrapper objects for nodes and edges are many times slower than the calls beneath them.
    from pygraphviz import graphviz as gv

    def chain(first: Any, following: Any, *of: Any) -> Iterator[Any]:
        with suppress(StopIteration):
            item = first(graph.handle, *of)
            while item is not None:
                yield item
                item = following(graph.handle, item)

    def declared(kind: int) -> list[tuple[str, Any]]:
        symbols, symbol = [], None
        with suppress(StopIteration):
            while True:
                symbol = gv.agnxtattr(graph.handle, kind, symbol)
                symbols.append((gv.agattrname(symbol).decode(), symbol))
        return symbols

    def name_of(node: Any) -> str:
        return (gv.agnameof(node) or b"").decode()  # An empty name comes as None.

    def attributes(item: Any, symbols: list[tuple[str, Any]]) -> dict[str, str]:
        return {name: text.decode() for name, key in symbols if (text := gv.agxget(item, key))}

    draft = Draft(
        msg("Graphviz DOT"), source.account, attributes={"crs": graph.graph_attr.get("crs")}
    )
    check_size(graph.number_of_nodes(), gv.agnedges(graph.handle))
    of_nodes, of_edges, links = declared(gv.AGNODE), declared(gv.AGEDGE), {}
    usual, unseen = "forward" if graph.is_directed() else "none", 0
    for node in chain(gv.agfstnode, gv.agnxtnode):
        name, own = name_of(node), attributes(node, of_nodes)
        is_record = own.get("shape", "").endswith("record")
        for place in ("xlabel", "label"):
            if shown := _ESTIMATE_SHOWN.search(own.get(place, "")[:1000]):
                own.setdefault("h", shown[1])
                own[place] = own[place][: shown.start()]
        own["label"] = "" if is_record else _label(own.get("label", ""), name)
        draft.nodes[name] = own
        for edge in chain(gv.agfstout, gv.agnxtout, node):
            own = attributes(edge, of_edges)
            if "invis" in own.get("style", ""):
                unseen += 1
                continue
            if "label" in own:
                own["label"] = _label(own["label"], "")
            link = Link(name, name_of(gv.aghead(edge)), False, own)
            # This is cgraph's AGSEQ, the order of writing, which pygraphviz does not expose.
            written = ctypes.c_uint32.from_address(int(edge)).value >> 4
            links[written] = link.as_drawn(_arrowheads(own, usual))
    draft.links = [links[written] for written in sorted(links)]
    if unseen:
        note = counted(
            "{n:,} invisible edge was left out.", "{n:,} invisible edges were left out.", unseen
        )
        source.account.note(note)
    if graph.is_strict() and arrows > len(links) + unseen:
        source.account.note(
            msg("The graph is strict, so a repeated edge replaces the earlier one.")
        )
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
        own: dict[str, str] = {}
        name = node
        # An id cannot hold every name, but a label can.
        if re.search(r"[\\&<=]|^%", node):
            own["label"] = re.sub("[&<=]", lambda match: f"&#{ord(match[0])};", node)
            name = f"n{number}"
            while name in taken:
                name += "_"
        ids[node] = _quote(name)
        if node in graph.positions:
            own["pos"] = "{!r},{!r}!".format(*graph.positions[node])
        if node in graph.estimates:
            own["h"] = spell(graph.estimates[node])
        if node == graph.start:
            own["start"] = "true"
        if node in ranks:
            own |= {"goal": str(ranks[node]), "peripheries": "2"}
        listed = ", ".join(f"{key}={_quote(value)}" for key, value in own.items())
        lines.append(f"  {ids[node]} [{listed}]" if own else f"  {ids[node]}")
    for source, target, cost, two_way in graph.edges:
        both = ", dir=both" if directed and two_way else ""
        ends = f"{ids[source]} {'->' if directed else '--'} {ids[target]}"
        lines.append(f'  {ends} [cost="{spell(cost)}", label="{spell(cost)}"{both}]')
    return "\n".join(lines) + "\n}\n"
