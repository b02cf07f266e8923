"""The XML of AIspace's graph searching applet."""

from xml.etree.ElementTree import Element

from solver.formats.drafts import Draft, Link
from solver.formats.reading import Account
from solver.formats.reading.safe_xml import note_unknown
from solver.text.messages import msg

_KNOWN = (
    "search graph description short detailed node name index xpos ypos type heuristicvalue "
    "edge startindex endindex cost"
)


def _fields(element: Element) -> dict[str, str]:
    return {part.tag: (part.text or "").strip() for part in element}


def read_aispace(root: Element, account: Account) -> Draft:
    draft = Draft(msg("AIspace XML"), account)
    note_unknown(filter(len, root.iter()), _KNOWN, account)
    for place, node in enumerate(map(_fields, root.iter("node"))):
        role = node.get("type", "").lower()
        attributes = {
            "label": node.get("name"),
            "h": node.get("heuristicvalue"),
            "graphics": {"x": node.get("xpos"), "y": node.get("ypos")},
            "start": role == "start",
            "goal": role == "goal",
        }
        draft.add_node(node.get("index", str(place)), attributes)
    for edge in map(_fields, root.iter("edge")):
        source, target = edge.get("startindex", ""), edge.get("endindex", "")
        draft.links.append(Link(source, target, False, {"cost": edge.get("cost")}))
    return draft
