"""GraphML, as yEd, OSMnx, igraph, Gephi, networkx and Graph Online write it.

The tree is walked here because networkx's reader loses the order of edges, and refuses a graph
that mixes one-way and two-way ones.
"""

from typing import Any
from xml.etree.ElementTree import Element

from solver.formats.drafts import Draft, Link
from solver.formats.drafts.direction import with_own_direction
from solver.formats.reading import Account, fault
from solver.formats.reading.safe_xml import note_unknown
from solver.text.messages import msg

MAX_DEFAULTS = 100
_STRUCTURE = {"id", "source", "target", "sourceport", "targetport", "directed"}


def _yed_attributes(data: Element) -> dict[str, Any]:
    """The labels, position and arrowheads that yEd draws for a node or an edge."""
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
    """The names and default values that the <key> elements declare for attributes."""

    def __init__(self, root: Element) -> None:
        keys = root.findall("key")
        self.names = {key.get("id"): key.get("attr.name", key.get("id", "")) for key in keys}
        defaulted = [key for key in keys if key.findtext("default", "").strip()]
        if len(defaulted) > MAX_DEFAULTS:
            raise fault(msg("The file gives more than {most} default values.", most=MAX_DEFAULTS))
        self.defaults = {
            tag: {
                self.names[key.get("id")]: key.findtext("default", "").strip()
                for key in defaulted
                if key.get("for", "all") in (tag, "all")
            }
            for tag in ("graph", "node", "edge")
        }

    def attributes(self, element: Element) -> dict[str, Any]:
        attrs: dict[str, Any] = dict(self.defaults[element.tag])
        # Some programs write data as XML attributes, which GraphML does not provide for.
        attrs |= {name: text for name, text in element.items() if text and name not in _STRUCTURE}
        for data in element.findall("data"):
            if len(data):
                attrs |= _yed_attributes(data)
            elif (text := (data.text or "").strip()) and text != "NaN":  # igraph's missing value
                key = data.get("key", "")
                attrs[self.names.get(key, key)] = text
        return attrs


def _from_graph_online(attrs: dict[str, Any]) -> dict[str, Any]:
    """The attributes of a node or an edge from Graph Online, under their usual names."""
    if "positionX" in attrs:
        attrs["graphics"] = {"x": attrs.pop("positionX"), "y": attrs.pop("positionY", None)}
    if attrs.pop("useWeight", "true") != "true":
        attrs.pop("weight", None)
    names = {"mainText": "label", "text": "label", "weight": "cost"}
    drawing = ("model_", "arrayStyle", "ownStyles", "hasPair", "vertex", "isDirect")
    return {names.get(n, n): value for n, value in attrs.items() if not n.startswith(drawing)}


def _link(edge: Element, attrs: dict[str, Any], default: str | None) -> Link:
    source = edge.get("source", edge.get("vertex1", ""))
    link = Link(source, edge.get("target", edge.get("vertex2", "")), False, attrs)
    link = with_own_direction(link, "directed", edge.get("directed", edge.get("isDirect", default)))
    return link.as_drawn(arrows) if isinstance(arrows := attrs.get("arrows"), list) else link


def read_graphml(root: Element, account: Account) -> Draft:
    keys, draft, graphs = _Keys(root), Draft(msg("GraphML"), account), root.findall("graph")
    if not graphs:
        return draft
    graph = graphs[0]
    if len(graphs) > 1:
        account.note(msg("The file has several graphs. Only the first was read."))
    if graph.find(".//hyperedge") is not None:
        raise fault(msg("A hyperedge cannot be searched. Join its nodes with plain edges."))
    if root.find("edge") is not None or root.find("node") is not None:
        raise fault(msg("A node or an edge stands outside <graph>. Move it inside."))
    parents = [root, *graph.iter("graph"), *graph.iter("node"), *graph.iter("edge")]
    note_unknown(parents, "key graph node edge data desc port", account)
    online = "uidGraph" in graph.attrib or graph.find("node[@mainText]") is not None
    translate = _from_graph_online if online else dict
    draft.attributes = keys.attributes(graph)
    for node in graph.iter("node"):
        draft.add_node(node.get("id", ""), translate(keys.attributes(node)))
    default = {
        edge: nested.get("edgedefault") or ("undirected" if online else None)
        for nested in graph.iter("graph")
        for edge in nested.findall("edge")
    }
    for edge in graph.iter("edge"):
        draft.links.append(_link(edge, translate(keys.attributes(edge)), default.get(edge)))
    draft.states_direction = any(default.values()) or graph.find(".//edge[@directed]") is not None
    if not draft.nodes:
        draft.add_ends()
    return draft
