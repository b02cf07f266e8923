"""Builds a `Graph` from the `Draft` that a reader returns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal

from solver.formats.drafts.costs import ESTIMATE
from solver.formats.drafts.draft import Attributes, Draft, check_size, lowered
from solver.formats.drafts.places import read_positions
from solver.formats.graph import MAX_NAME_LENGTH, Edge, Graph, loosely
from solver.formats.reading import Amounts, any_number, fault
from solver.text.messages import Message, excerpt, msg

_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")
_KNOWN_NODE_ATTRIBUTES = re.compile(
    r"(.*[ _.])?id|key|index|name|label|start|goal|exact|osmid|ref|street_count|group|parse\..*"
    r"|[xyz]|pos|lat(itude)?|lon(g|gitude)?|lng|[rgb]|.*(size|width|height|color)|peripheries|sides"
)
"""Attributes that are not reported as unused: they are used, or only identify or draw a node."""


def _as_name(value: object) -> str | None:
    if not isinstance(value, str | int | Decimal):
        return None
    name = _CONTROL.sub(" ", unicodedata.normalize("NFC", str(value)))
    return name if name.strip() and len(name) <= MAX_NAME_LENGTH else None


def _names(draft: Draft, nodes: Mapping[str, Attributes]) -> tuple[dict[str, str], dict[str, str]]:
    """Return (names by id, aliases). Labels are used as names if they are all different."""
    ids, labels = {}, {}
    for node, attributes in nodes.items():
        if (name := _as_name(node)) is None:
            why = msg("A name must be 1 to {most} printable characters, unlike “{name}”.")
            raise fault(why.using(most=MAX_NAME_LENGTH, name=excerpt(node)))
        ids[node] = name
        labels[node] = _as_name(attributes.get("label", attributes.get("name"))) or name
    uses = Counter(labels.values())
    if len(uses) == len(nodes):
        return labels, {ids[node]: labels[node] for node in nodes if ids[node] not in uses}
    taken = Counter(ids.values())
    if len(taken) < len(nodes):
        raise fault(msg("Two nodes have the id “{id}”.", id=taken.most_common(1)[0][0]))
    draft.account.note(msg("Some nodes share a label, so nodes are named by their ids."))
    aliases = {label: ids[n] for n, label in labels.items() if uses[label] == 1}
    return ids, {label: node for label, node in aliases.items() if label not in taken}


def _note_lookalikes(draft: Draft, names: Iterable[str]) -> None:
    """Warn of names that look alike: a typo makes a second node, which can split the graph."""
    seen: dict[str, str] = {}
    for name in names:
        key = loosely(name).rstrip(".")
        if len(key) > 2 and (first := seen.setdefault(key, name)) != name:
            note = msg("“{a}” and “{b}” look alike, but are different nodes.")
            draft.account.note(note.using(a=first, b=name))
            return


def _estimate_attribute(draft: Draft, nodes: Mapping[str, Attributes]) -> str:
    """The attribute that holds h. Any other number on the nodes is reported."""
    examples: dict[str, object] = {}
    for node in nodes.values():
        examples.update(node)
    candidates = filter(ESTIMATE.fullmatch, examples)
    # Prefer "h" itself, then a name that starts with h, such as "heuristic".
    chosen = min(candidates, key=lambda name: (name != "h", name[0] != "h"), default="h")
    numeric = (name for name, value in examples.items() if any_number(str(value)[:100]) is not None)
    unused = (n for n in numeric if n != chosen and not _KNOWN_NODE_ATTRIBUTES.fullmatch(n))
    draft.account.note_unused(msg("These numbers on the nodes are not used: {names}."), unused)
    return chosen


def _estimates(nodes: Mapping[str, Attributes], attribute: str) -> dict[str, Decimal]:
    texts = {name: str(h) for name, node in nodes.items() if (h := node.get(attribute)) is not None}
    amounts, estimates = Amounts(texts.values()), {}
    for name, text in texts.items():
        if isinstance(h := amounts.read(text), Message):
            raise fault(msg("The estimate of “{name}”: {why}", name=name, why=h))
        estimates[name] = h
    return estimates


def _nodes_marked_as(nodes: Mapping[str, Attributes], role: str) -> list[str]:
    """The nodes with `goal=true`, or with `goal=1`, `goal=2`… in that order."""
    marks = {name: str(node[role]).lower() for name, node in nodes.items() if role in node}
    chosen = [name for name, mark in marks.items() if re.fullmatch(r"true|yes|[1-9]\d*", mark)]
    return sorted(chosen, key=lambda name: marks[name].zfill(9))


def _nodes_named_as(draft: Draft, role: str, names: Mapping[str, str]) -> list[str]:
    """The nodes that the whole graph's attribute `start` or `goal` names."""
    if (given := lowered(draft.attributes).get(role)) is None:
        return []
    known = {name: name for name in names.values()} | dict(names)
    texts = map(str, given if isinstance(given, list) else [given])
    found = {text: known.get(text) for text in texts}
    note = msg("The graph has no node for this start or goal: {names}.")
    draft.account.note_unused(note, (text for text, node in found.items() if node is None))
    return list(dict.fromkeys(filter(None, found.values())))


def assemble(draft: Draft, costs: list[Decimal]) -> Graph:
    check_size(len(draft.nodes), len(draft.links))
    if not draft.nodes:
        raise fault(msg("The file has no nodes or edges."))
    by_id = {node: lowered(attributes) for node, attributes in draft.nodes.items()}
    names, aliases = _names(draft, by_id)
    nodes = {names[node]: attributes for node, attributes in by_id.items()}
    _note_lookalikes(draft, nodes)
    edges = []
    for link, cost in zip(draft.links, costs, strict=True):
        try:
            edges.append(Edge(names[link.source], names[link.target], cost, link.two_way))
        except KeyError as error:
            why = msg("There is no node with the id “{id}”.", id=excerpt(error.args[0]))
            raise fault(link.locate(why)) from None
    graph_attributes = lowered(draft.attributes)
    if isinstance(kept := graph_attributes.get("aliases"), dict):
        aliases |= {alias: str(node) for alias, node in kept.items() if str(node) in nodes}
    starts = _nodes_marked_as(nodes, "start") or _nodes_named_as(draft, "start", names)
    if len(starts) > 1:
        draft.account.note(msg("Several nodes are marked as the start, so none is used."))
    return Graph(
        list(nodes),
        edges,
        _estimates(nodes, _estimate_attribute(draft, nodes)),
        read_positions(nodes, edges, graph_attributes),
        starts[0] if len(starts) == 1 else None,
        _nodes_marked_as(nodes, "goal") or _nodes_named_as(draft, "goal", names),
        aliases,
    )
