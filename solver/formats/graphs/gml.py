"""GML, as the Topology Zoo, igraph, yEd, Gephi and networkx write it.

It is parsed here because networkx's reader loses the order of edges, and refuses both a direction
on each edge and the names that Gephi leaves unquoted.
"""

import html
import re
from typing import Any

from solver.formats.drafts import Draft, Link, check_size, lowered
from solver.formats.drafts.direction import with_own_direction
from solver.formats.reading import Source, fault
from solver.text.messages import excerpt, msg

MAX_NESTED = 50

_GAP = r"(?:\s++|#.*+)*+"
_ITEM = re.compile(
    rf'{_GAP}(?:(?P<key>[^\W\d][\w.-]*+){_GAP}(?P<value>"[^"]*+"|\[|[\w+.-][^\s\[\]"#]*+)'
    r"|(?P<close>\])|(?P<end>\Z)|(?P<stray>.+))"
)
_UNQUOTED_BY_GEPHI = re.compile(r'^([ \t]++(?:id|source|target) )([^"\n]++)$', re.MULTILINE)
_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")
_STRUCTURE = ("graph", "node", "edge")

Block = dict[str, Any]
"""The contents of a […] block. The values of a repeated key are collected in a list."""


def _value(text: str) -> object:
    if text.startswith('"'):
        words = text[1:-1].replace("\n", " ")
        return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), words)
    if _INTEGER.fullmatch(text):
        return int(text)
    return "" if text.lower() == "nan" else text  # igraph's missing value


def _add(block: Block, key: str, value: object) -> None:
    if key.lower() in _STRUCTURE:
        block.setdefault(key.lower(), []).append(value)
    elif key not in block:
        block[key] = value
    elif isinstance(block[key], list):
        block[key].append(value)
    else:
        block[key] = [block[key], value]


def _parse(text: str) -> Block:
    open_blocks: list[Block] = [{}]
    for item in _ITEM.finditer(text):
        if item["value"] == "[" and len(open_blocks) < MAX_NESTED:
            _add(open_blocks[-1], item["key"], inner := Block())
            open_blocks.append(inner)
        elif item["key"] and item["value"] != "[":
            _add(open_blocks[-1], item["key"], _value(item["value"]))
        elif item["close"] and len(open_blocks) > 1:
            open_blocks.pop()
        elif item["end"] is None:
            why = msg("This is not valid GML, near “{text}”.")
            near = item["stray"] or item["close"] or item["key"]
            raise fault(why.using(text=excerpt(near)), text.count("\n", 0, item.end()) + 1)
    if len(open_blocks) > 1:
        raise fault(msg("This is not valid GML: a “[” is not closed. The file may be cut short."))
    return open_blocks[0]


def _items(graph: Block, kind: str, *needed: str) -> list[Block]:
    items = graph.pop(kind, [])
    for number, item in enumerate(items, 1):
        is_flat = isinstance(item, dict) and item.keys().isdisjoint(_STRUCTURE)
        if not (is_flat and all(isinstance(item.get(key), str | int) for key in needed)):
            why = msg("This is not valid GML: “{kind}” number {number} needs one each of: {keys}.")
            raise fault(why.using(kind=kind, number=number, keys=", ".join(needed)))
    return [_labelled(item) for item in items]


def _labelled(attributes: Block) -> Block:
    """Copy yEd's label from its LabelGraphics block, and trim the label."""
    if isinstance(shown := attributes.get("LabelGraphics"), dict) and "text" in shown:
        attributes.setdefault("label", shown["text"])
    if isinstance(label := attributes.get("label"), str):
        attributes["label"] = label.strip()
    return attributes


def read_gml(source: Source) -> Draft:
    text = source.text
    check_size(*(len(re.findall(rf"{word}\s*+\[", text)) for word in ("node", "edge")))
    if re.search(r'Creator "?Gephi', text[:200]):
        text = _UNQUOTED_BY_GEPHI.sub(lambda line: f'{line[1]}"{line[2].strip()}"', text)
    root = _parse(text)
    graphs = root.pop("graph", [])
    if len(graphs) != 1 or not isinstance(graphs[0], dict) or root.keys() & {"node", "edge"}:
        raise fault(msg("A GML file must hold one graph, with all its nodes and edges inside."))
    graph = graphs[0]
    source.account.use_all()
    draft = Draft(msg("GML"), source.account, attributes=graph)
    for node in _items(graph, "node", "id"):
        draft.add_node(str(node.pop("id")), node)
    default = graph.get("directed")
    default = default[-1] if isinstance(default, list) else default
    for attrs in _items(graph, "edge", "source", "target"):
        link = Link(str(attrs.pop("source")), str(attrs.pop("target")), True, attrs)
        link = with_own_direction(link, "directed", attrs.pop("directed", default))
        if "yFiles" in text[:100] and isinstance(attrs.get("graphics"), dict):
            drawn = lowered(attrs["graphics"])
            arrows = [drawn.get(key, "none") != "none" for key in ("sourcearrow", "targetarrow")]
            link = link.as_drawn(arrows)
        draft.links.append(link)
    blocks = (key for key, value in (root | graph).items() if isinstance(value, dict | list))
    source.account.note_unused(msg("These parts of the file are not used: {names}."), blocks)
    return draft
