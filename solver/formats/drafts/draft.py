"""A graph as a file describes it, before its names, costs and positions are chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver.formats.files import ESTIMATES_FILE
from solver.formats.graph import MAX_EDGES, MAX_NODES
from solver.formats.reading import Account, fault
from solver.text.messages import Message, counted, excerpt, msg

Attributes = Mapping[str, Any]

ONLY_NODES = msg(
    "This describes nodes, and has no edges such as A,B,3. If it holds estimates, give it beside "
    "the graph's file, as “{option}”.",
    option=ESTIMATES_FILE.named,
)


def check_size(nodes: int = 0, edges: int = 0) -> None:
    if edges > MAX_EDGES:
        raise fault(msg("The graph is over the limit of {most:,} edges.", most=MAX_EDGES))
    if nodes > MAX_NODES:
        raise fault(msg("The graph is over the limit of {most:,} nodes.", most=MAX_NODES))


def with_text_keys(record: Mapping[Any, Any]) -> dict[str, Any]:
    """Convert keys to strings. A dictionary in a Python file may have keys of any type."""
    return {str(key): value for key, value in record.items()}


def lowered(attributes: Attributes) -> dict[str, Any]:
    return {str(name).lower(): value for name, value in attributes.items() if value != ""}


class Link(NamedTuple):
    source: str
    target: str
    two_way: bool
    attributes: Attributes
    line: int | None = None

    def as_drawn(self, arrows: list[bool]) -> "Link":
        """The edge as it is drawn, given whether it has an arrowhead at each end."""
        if arrows == [True, False]:
            return self._replace(source=self.target, target=self.source)
        return self._replace(two_way=True) if arrows[0] == arrows[1] else self

    def locate(self, why: Message) -> Message:
        """Prefix a message with the edge's line number, or else with its two nodes."""
        if self.line:
            return fault(why, self.line).message
        where = msg("The edge from “{source}” to “{target}”: {why}", why=why)
        return where.using(source=excerpt(self.source), target=excerpt(self.target))


@dataclass
class Draft:
    format: Message
    account: Account
    nodes: dict[str, Attributes] = field(default_factory=dict)
    """Attributes by node id. Those used are label or name, h, start, goal, and a position."""
    links: list[Link] = field(default_factory=list)
    attributes: Attributes = field(default_factory=dict)
    """The attributes of the graph itself."""
    states_direction: bool = True
    """If False, edges are one-way as written, unless an edge attribute says otherwise."""
    has_gephi_headings: bool = False
    """Whether the headings are Source and Target, in which case a Type column is the direction."""
    decimal_comma_likely: bool = False

    def add_node(self, node: str, attributes: Attributes) -> None:
        if node in self.nodes:
            raise fault(msg("Two nodes have the id “{id}”.", id=excerpt(node)))
        self.nodes[node] = attributes

    @property
    def has_reverse_edges(self) -> bool:
        """Whether some edge is written in both directions, which shows that direction is meant."""
        pairs = {link[:2] for link in self.links if link.source != link.target}
        return any((target, source) in pairs for source, target in pairs)

    def state_direction(self, two_way: bool) -> None:
        """Make every edge two-way, or every edge one-way, because the file says so."""
        self.links = [link._replace(two_way=two_way) for link in self.links]
        self.states_direction = True

    def update_node(self, node: str, attributes: Attributes) -> None:
        self.nodes[node] = {**self.nodes.get(node, {}), **attributes}

    def note_invisible_edges(self, n: int) -> None:
        note = counted(
            "{n:,} invisible edge was left out.", "{n:,} invisible edges were left out.", n
        )
        if n:
            self.account.note(note)

    def add_ends(self) -> None:
        """Make a node of every name that an edge uses."""
        for link in self.links:
            self.nodes.setdefault(link.source, {})
            self.nodes.setdefault(link.target, {})
