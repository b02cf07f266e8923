"""Turns what any format says into a graph."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from solver.formats.amounts import Amounts
from solver.formats.draft import Attributes, Draft, check_size, fault, lowered
from solver.formats.places import read_positions
from solver.graph import LONGEST_NAME, Edge, Graph
from solver.messages import Message, excerpt, msg

_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")


def _as_name(value: object) -> str | None:
    if not isinstance(value, str | int | Decimal):
        return None
    name = _CONTROL.sub(" ", unicodedata.normalize("NFC", str(value)))
    return name if name.strip() and len(name) <= LONGEST_NAME else None


def _names(draft: Draft, nodes: Mapping[str, Attributes]) -> tuple[dict[str, str], dict[str, str]]:
    """Each id's name, and the aliases. Labels are the names if they tell the nodes apart."""
    ids, labels = {}, {}
    for node, attributes in nodes.items():
        if (name := _as_name(node)) is None:
            why = msg("A name must be 1 to {most} printable characters, unlike “{name}”.")
            raise fault(why.using(most=LONGEST_NAME, name=excerpt(node)))
        ids[node] = name
        labels[node] = _as_name(attributes.get("label", attributes.get("name"))) or name
    uses = Counter(labels.values())
    if len(uses) == len(nodes):
        return labels, {ids[node]: labels[node] for node in nodes if ids[node] not in uses}
    if len(taken := set(ids.values())) < len(nodes):
        why = msg("Two nodes have the id “{id}”.")
        raise fault(why.using(id=Counter(ids.values()).most_common(1)[0][0]))
    draft.notes.append(msg("Some nodes share a label, so nodes are named by their ids."))
    aliases = {label: ids[n] for n, label in labels.items() if uses[label] == 1}
    return ids, {label: node for label, node in aliases.items() if label not in taken}


def _estimates(nodes: Mapping[str, Attributes]) -> dict[str, Decimal]:
    texts = {
        name: str(h)
        for name, node in nodes.items()
        if (h := node.get("h", node.get("heuristic"))) is not None
    }
    amounts, estimates = Amounts(texts.values()), {}
    for name, text in texts.items():
        if isinstance(h := amounts.read(text), Message):
            raise fault(msg("The estimate of “{name}”: {why}", name=name, why=h))
        estimates[name] = h
    return estimates


def _marked(nodes: Mapping[str, Attributes], role: str) -> list[str]:
    """The nodes with `goal=true`, or with `goal=1`, `goal=2`… in that order."""
    marks = {name: str(node[role]).lower() for name, node in nodes.items() if role in node}
    chosen = [name for name, mark in marks.items() if re.fullmatch(r"true|yes|[1-9]\d*", mark)]
    return sorted(chosen, key=lambda name: marks[name].zfill(9))


def assemble(draft: Draft, costs: list[Decimal]) -> Graph:
    check_size(len(draft.nodes), len(draft.links))
    if not draft.nodes:
        raise fault(msg("The file has no nodes or edges."))
    by_id = {node: lowered(attributes) for node, attributes in draft.nodes.items()}
    names, aliases = _names(draft, by_id)
    nodes = {names[node]: attributes for node, attributes in by_id.items()}
    edges = []
    for link, cost in zip(draft.links, costs, strict=True):
        try:
            edges.append(Edge(names[link.source], names[link.target], cost, link.two_way))
        except KeyError as error:
            why = msg("There is no node with the id “{id}”.", id=excerpt(error.args[0]))
            raise fault(link.locate(why)) from None
    whole = lowered(draft.attributes)
    if isinstance(kept := whole.get("aliases"), dict):
        aliases |= {alias: str(node) for alias, node in kept.items() if str(node) in nodes}
    starts = _marked(nodes, "start")
    if len(starts) > 1:
        draft.notes.append(msg("Several nodes are marked as the start, so none is used."))
    return Graph(
        list(nodes),
        edges,
        _estimates(nodes),
        read_positions(nodes, edges, whole),
        starts[0] if len(starts) == 1 else None,
        _marked(nodes, "goal"),
        aliases,
    )
