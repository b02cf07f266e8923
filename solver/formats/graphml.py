"""GraphML, as yEd, OSMnx, igraph, Gephi and networkx write it.

The tree is walked here because networkx's reader loses the order of edges, and refuses a graph
that mixes one-way and two-way ones.
"""

from typing import Any
from xml.etree.ElementTree import Element

from solver.formats.draft import Draft, Link, fault
from solver.messages import msg


def _drawn(data: Element) -> dict[str, Any]:
    """What yEd shows of a node or an edge."""
    shown: dict[str, Any] = {}
    labels: list[str] = []
    for part in data.iter():
        if part.tag in ("nodelabel", "edgelabel", "label", "label.text"):
            if words := (part.get("Text") or part.text or "").split():
                labels.append(" ".join(words))
        elif part.tag in ("geometry", "rectd") and "graphics" not in shown:
            box = {name.lower(): value for name, value in part.items()}
            try:
                x, y, width, height = (float(box[key]) for key in ("x", "y", "width", "height"))
            except (KeyError, ValueError):
                continue
            shown["graphics"] = {"x": x + width / 2, "y": y + height / 2}
        elif part.tag == "arrows":
            shown["arrows"] = [part.get(end, "none") != "none" for end in ("source", "target")]
    for number, label in enumerate(dict.fromkeys(labels), 1):
        shown[f"label {number}" if number > 1 else "label"] = label
    return shown


class _Keys:
    def __init__(self, root: Element) -> None:
        keys = root.findall("key")
        self.names = {key.get("id"): key.get("attr.name", key.get("id", "")) for key in keys}
        self.defaults = {
            tag: {
                self.names[key.get("id")]: default
                for key in keys[:100]
                if key.get("for", "all") in (tag, "all")
                if (default := key.findtext("default", "").strip())
            }
            for tag in ("graph", "node", "edge")
        }

    def attributes(self, element: Element) -> dict[str, Any]:
        own: dict[str, Any] = dict(self.defaults[element.tag])
        for data in element.findall("data"):
            if len(data):
                own |= _drawn(data)
            elif (text := (data.text or "").strip()) and text != "NaN":  # igraph's missing value
                key = data.get("key", "")
                own[self.names.get(key, key)] = text
        return own


def read_graphml(root: Element) -> Draft:
    keys, draft, graphs = _Keys(root), Draft(msg("GraphML")), root.findall("graph")
    if not graphs:
        return draft
    if len(graphs) > 1:
        draft.notes.append(msg("The file has several graphs. Only the first was read."))
    if graphs[0].find(".//hyperedge") is not None:
        raise fault(msg("A hyperedge cannot be searched. Join its nodes with plain edges."))
    draft.attributes = keys.attributes(graphs[0])
    for node in graphs[0].iter("node"):
        draft.add_node(node.get("id", ""), keys.attributes(node))
    usual = {
        edge: g.get("edgedefault", "") for g in root.iter("graph") for edge in g.findall("edge")
    }
    for edge in graphs[0].iter("edge"):
        own, source, target = keys.attributes(edge), edge.get("source", ""), edge.get("target", "")
        two_way = edge.get("directed", usual.get(edge, "")).lower() in ("false", "0", "undirected")
        draft.links.append(Link(source, target, two_way, own).as_drawn(own.get("arrows")))
    if not draft.nodes:
        draft.add_ends()
    return draft
