"""GML, as the Topology Zoo, igraph, yEd, Gephi and networkx write it."""

import re
from itertools import count
from typing import Any

from solver.formats.draft import Draft, Link, check_size, fault, lowered
from solver.messages import excerpt, msg

_NEEDS_CARE = re.compile(
    r'(?P<string>"[^"]*")|(?P<comment>#.*)|\b(?P<list>graph|node|edge)(?P<gap>\s*)\['
    r"|\bdirected\s+(?P<directed>\d)|(?<![\w.])(?P<whole>\d+)(?=e[+-]?\d)|(?P<nan>\bnan\b)",
    re.IGNORECASE,
)


class _Preparation:
    """Rewrites the text, line for line, so that networkx takes repeated edges and keeps order."""

    def __init__(self) -> None:
        self.directed, self.places = False, count()

    def __call__(self, match: re.Match[str]) -> str:
        if match["string"]:
            return match[0].replace("\n", " ") + "\n" * match[0].count("\n")
        if match["list"]:
            kind = match["list"].lower()
            extra = {"graph": "directed 1 multigraph 1", "edge": f"written {next(self.places)}"}
            return f"{kind}{match['gap']}[ {extra.get(kind, '')} "
        if match["directed"]:
            self.directed |= match["directed"] != "0"
            return match[0]
        if match["whole"]:
            return match[0] + ".0"  # networkx would take 1e+03 for 1, and an attribute e.
        return '""' if match["nan"] else ""


def _parse(text: str) -> Any:
    import networkx

    try:
        return networkx.parse_gml(text.split("\n"), label="id")
    except (networkx.NetworkXError, AttributeError, TypeError, IndexError, ValueError) as error:
        found = re.fullmatch(r"(.*) at \((\d+), \d+\)", str(error), re.DOTALL)
        why = msg("This is not valid GML: {cause}.")
        why = why.using(cause=excerpt(found[1] if found else str(error), 100))
        raise fault(why, int(found[2]) if found else None) from None


def _drawn(attributes: dict[str, Any]) -> dict[str, Any]:
    """Take the label from where yEd keeps it."""
    if isinstance(shown := attributes.get("LabelGraphics"), dict) and "text" in shown:
        attributes.setdefault("label", shown["text"])
    if isinstance(label := attributes.get("label"), str):
        attributes["label"] = label.strip()
    return attributes


def read_gml(text: str) -> Draft:
    check_size(*(len(re.findall(rf"{word}\s*\[", text)) for word in ("node", "edge")))
    preparation = _Preparation()
    graph = _parse(_NEEDS_CARE.sub(preparation, text))
    draft = Draft(msg("GML"), attributes=graph.graph)
    for node, attributes in graph.nodes(data=True):
        draft.add_node(str(node), _drawn(attributes))
    links, by_yed = [], "yFiles" in text[:100]
    for source, target, own in graph.edges(data=True):
        written = own.pop("written", 0)
        link = Link(str(source), str(target), not preparation.directed, _drawn(own))
        if by_yed and isinstance(own.get("graphics"), dict):
            drawn = lowered(own["graphics"])
            link = link.as_drawn(
                [drawn.get(f"{end}arrow", "none") != "none" for end in ("source", "target")]
            )
        links.append((written[0] if isinstance(written, list) else written, link))
    draft.links = [link for _, link in sorted(links, key=lambda pair: pair[0])]
    return draft
