"""A Mermaid flowchart. A link's text is its cost, and a link with no arrowhead is two-way."""

import html
import re
from itertools import product

from solver.formats.drafts import Draft, Link, check_size
from solver.formats.reading import Source, fault
from solver.text.messages import excerpt, msg

_FRONT_MATTER = r"---[ \t]*+\n(?:(?!---).*+\n)*+---[ \t]*+\n"
_COMMENTS = r"(?:\s++|(?s:%%\{.*?\}%%)|%%.*+)*+"
OPENING = re.compile(
    rf"\s*+(?:{_FRONT_MATTER})?{_COMMENTS}"
    r"(?:(?:graph|flowchart(?:-elk)?)[ \t]++(?:TB|TD|BT|RL|LR)\b|flowchart\b"
    r"|graph(?=[ \t]*+[\n;](?!\s*+[\[{]|\s*+\S++\s*+\{)))"
)

_TEXT = r'(?:"[^"]*+"|[^"\[\](){}\n])*+'
_NODE = re.compile(
    r"[ \t]*+(?P<id>\w(?:\w|[.-](?=\w))*+)"
    rf"(?:@\{{(?P<shape>{_TEXT})\}}|[ \t]*+(?:[\[({{]{{1,3}}+|>)(?P<text>{_TEXT})[\])}}]{{1,3}})?"
    r"(?::::\w++(?:-\w++)*+)?[ \t]*+(?P<and>&)?"
)
_LINK = re.compile(
    r"\s*+(?:\w++@)?(?P<tail>[<ox])?"
    r"(?:(?:--|==|-\.)(?![-=.>]|[ox][ |])(?P<within>[^\n]{1,200}?))??"
    r"(?P<line>(?:--++|==++|-?\.++-)(?=[>ox])|---++|===++|-?\.++-|~~~++)(?P<head>[>ox])?"
    r"[ \t]*+(?:\|(?P<after>[^|\n]*+)\|)?\s*+"
)
_GAP = re.compile(r"(?:[\s;]++|%%.*+)*+")
_STATEMENT_END = re.compile(r"[ \t]*+(?:[;\n]|%%|\Z)")
_DECORATION = re.compile(
    r"(?:style|classDef|class|linkStyle|click|direction)[ \t]++\w(?:\"[^\"\n]*+\"|[^;\n])*+"
    r"|acc(?:Title|Descr)[ \t]*+(?::.*+|\{[^}]*+\})|end(?=[ \t]*+(?:[;\n]|\Z))"
    r"|subgraph[ \t]++(?P<group>[^\s\[;]*+)[^;\n]*+"
)
_ESTIMATE_IN_LABEL = re.compile(r"(?:^|[,:]? )\(?h(?:\(\w+\))? ?[=:] ?(\d[\d.]*)\)?$")


def _unescape(entity: re.Match[str]) -> str:
    """Mermaid writes the HTML entities &#35; and &quot; as #35; and #quot;."""
    return html.unescape(f"&#{entity[1]};" if entity[1].isdigit() else f"&{entity[1]};")


def _plain_text(text: str) -> str:
    """Text as Mermaid would draw it, on one line."""
    text = re.sub(r"<[^<>]*>|\\n", " ", text.strip(" \t/\\").strip('"`'))
    text = re.sub(r"&?#(\w{1,8});", _unescape, text)
    return " ".join(text.split())


class _Parser:
    def __init__(self, source: Source, at: int) -> None:
        self.text, self.at = source.text, at
        self.line, self._counted = 1, 0
        self.draft = Draft(msg("Mermaid flowchart"), source.account)
        self.groups: set[str] = set()
        self.invisible = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def count_lines(self) -> int:
        self.line += self.text.count("\n", self._counted, self.at)
        self._counted = self.at
        return self.line

    def syntax_error(self) -> Exception:
        line = self.text[self.text.rfind("\n", 0, self.at) + 1 : self.at + 40].partition("\n")[0]
        why = msg("Expected nodes and links, as in A -->|4| B, not “{text}”.")
        return fault(why.using(text=excerpt(line.strip())), self.count_lines())

    def nodes(self) -> list[str]:
        """One node, or several joined by `&`."""
        names = []
        while found := self.take(_NODE):
            names.append(name := found["id"])
            self.draft.nodes.setdefault(name, {})
            label = re.search(r'label:\s*"([^"]*)"', found["shape"] or "")
            if text := _plain_text(label[1] if label else found["text"] or ""):
                h = _ESTIMATE_IN_LABEL.search(text[:1000])
                attrs = {"label": text[: h.start()], "h": h[1]} if h else {"label": text}
                self.draft.nodes[name] = attrs
            if not found["and"]:
                return names
        raise self.syntax_error()

    def chain(self) -> None:
        sources = self.nodes()
        while found := self.take(_LINK):
            line, targets = self.count_lines(), self.nodes()
            check_size(len(self.draft.nodes), len(self.draft.links) + len(sources) * len(targets))
            if found["line"].startswith("~"):
                self.invisible += len(sources) * len(targets)
            else:
                attrs = {"label": _plain_text(found["after"] or found["within"] or "")}
                two_way = bool(found["tail"]) or not found["head"]
                self.draft.links += (
                    Link(a, b, two_way, attrs, line) for a, b in product(sources, targets)
                )
            sources = targets
        if not _STATEMENT_END.match(self.text, self.at):
            raise self.syntax_error()

    def statements(self) -> None:
        while self.take(_GAP) and self.at < len(self.text):
            if not (decoration := self.take(_DECORATION)):
                self.chain()
            elif decoration["group"]:
                self.groups.add(decoration["group"])


def read_mermaid(source: Source) -> Draft:
    if not (opening := OPENING.match(source.text)):
        raise fault(msg("A Mermaid flowchart begins with a line such as “graph LR”."))
    check_size(edges=source.text.count("-->") + source.text.count(" --- "))
    parser = _Parser(source, opening.end())
    parser.statements()
    source.account.use_all()
    joined = {end for link in parser.draft.links for end in link[:2]}
    note = msg("A link to a subgraph does not reach the nodes inside it: {names}.")
    source.account.note_unused(note, sorted(parser.groups & joined))
    parser.draft.note_invisible_edges(parser.invisible)
    return parser.draft
