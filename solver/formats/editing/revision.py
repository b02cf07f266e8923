"""Changes a typed graph a statement at a time, so that comments and the order of edges are kept.

>>> revision = Revision("S -> G 2  # the ferry")
>>> revision.rename("G", "Old Town")
>>> revision.text
'S -> "Old Town" 2  # the ferry\\n'
"""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from solver.errors import InputError
from solver.formats import typed
from solver.formats.editing.restatement import split_comment
from solver.formats.graph import MAX_COST, Edge, Graph, Point
from solver.formats.typed import quote, read_typed, write_typed
from solver.text.messages import excerpt, msg

_SECTIONS = ("nodes", "start", "goals", "estimates", "positions")


@dataclass(eq=False)
class _Statement:
    line: str
    content: Graph
    comment: str = ""
    """Includes the space before the #."""

    @property
    def section(self) -> int | None:
        """The index in `_SECTIONS` of this kind of statement. None for a blank line or comment."""
        return next((n for n, part in enumerate(_SECTIONS) if getattr(self.content, part)), None)


def _read_line(line: str, nodes: list[str]) -> _Statement:
    tokens, shape = typed.read_statement(line)
    reader, content = typed.Reader(), Graph([], [])
    if reader.structure(tokens, shape, 0):
        content = Graph(list(reader.nodes), reader.edges)
    elif tokens:
        described = Graph(nodes, [])
        typed.describe(described, tokens, shape)
        content = replace(described, nodes=[])
    return _Statement(line, content, split_comment(line)[1])


def _write(content: Graph) -> list[str]:
    """The lines for a statement. Several edges stay one list, `A: B C`, where possible."""
    head = content.edges[0].source if len(content.edges) > 1 else None
    if head and all(edge == Edge(head, edge.target) for edge in content.edges):
        return [f"{quote(head)}: " + " ".join(quote(edge.target) for edge in content.edges)]
    return [line for line in write_typed(content).split("\n") if line]


def read_amount(text: str) -> Decimal:
    """A cost or an estimate, as it may be typed in a statement."""
    try:
        return typed.read_amount(list(typed.tokenize(text)))
    except typed.Mistake as mistake:
        raise InputError("value", mistake.why) from None


def read_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    try:
        return typed.Reader().node(typed.Token("n", name))
    except typed.Mistake as mistake:
        raise InputError("value", mistake.why) from None


class Revision:
    """A text and its graph. Unlike a graph to search, this one may be empty."""

    def __init__(self, text: str, check: Callable[[Graph], None] = lambda _: None) -> None:
        """`check` may refuse the graph before the slow work of reading it line by line."""
        text = unicodedata.normalize("NFC", text).removeprefix("\ufeff")
        lines = typed.LINE_END.split(text.rstrip()) if text.strip() else []
        empty = all(line.lstrip()[:1] in ("", "#") for line in lines)
        graph = Graph([], []) if empty else read_typed(text)
        check(graph)
        self._statements = [_read_line(line, graph.nodes) for line in lines]

    @property
    def text(self) -> str:
        return "".join(statement.line + "\n" for statement in self._statements)

    @property
    def graph(self) -> Graph:
        parts = [statement.content for statement in self._statements]
        return Graph(
            list(dict.fromkeys(node for part in parts for node in part.nodes)),
            [edge for part in parts for edge in part.edges],
            {node: h for part in parts for node, h in part.estimates.items()},
            {node: point for part in parts for node, point in part.positions.items()},
            next((part.start for part in parts if part.start), None),
            list(dict.fromkeys(goal for part in parts for goal in part.goals)),
        )

    def add_node(self, node: str) -> None:
        self._add(Graph([node], []))

    def add_edge(self, edge: Edge) -> None:
        """Append an edge, and remove any line that only declares one of its nodes."""
        self._add(Graph(list(dict.fromkeys(edge[:2])), [edge]))
        for statement in list(self._statements):
            content = statement.content
            if not content.edges and not statement.comment and {*content.nodes} & {*edge[:2]}:
                self._statements.remove(statement)

    def change_edge(self, index: int, edge: Edge | None) -> None:
        """Replace an edge where it stands, or with None delete it."""
        nodes = self.graph.nodes
        for statement in self._statements:
            edges = list(statement.content.edges)
            if index < len(edges):
                edges[index : index + 1] = [edge] if edge else []
                self._set_edges(statement, edges)
                break
            index -= len(edges)
        self._keep(nodes)

    def delete_node(self, node: str) -> None:
        others = [other for other in self.graph.nodes if other != node]
        for statement in list(self._statements):
            if node in statement.content.nodes:
                kept = [edge for edge in statement.content.edges if node not in edge[:2]]
                self._set_edges(statement, kept)
        self._forget(node, "start", "goals", "estimates", "positions")
        self._keep(others)

    def rename(self, node: str, name: str) -> None:
        if name != node and name in self.graph.nodes:
            why = msg("There is already a node “{name}”.", name=excerpt(name))
            raise InputError("value", why)

        def new(old: str) -> str:
            return name if old == node else old

        for statement in list(self._statements):
            content = statement.content
            renamed = Graph(
                list(map(new, content.nodes)),
                [edge._replace(source=new(edge[0]), target=new(edge[1])) for edge in content.edges],
                {new(each): h for each, h in content.estimates.items()},
                {new(each): point for each, point in content.positions.items()},
                content.start and new(content.start),
                list(map(new, content.goals)),
            )
            if write_typed(renamed) != write_typed(content):
                self._rewrite(statement, renamed)

    def set_start(self, node: str) -> None:
        if (old := self.graph.start) != node:
            self._replace(old or node, "start", Graph([], [], start=node))

    def set_goal(self, node: str, wanted: bool) -> None:
        lists = [statement for statement in self._statements if statement.content.goals]
        if not wanted:
            self._forget(node, "goals")
        elif not lists:
            self._add(Graph([], [], goals=[node]))
        elif node not in self.graph.goals:
            self._rewrite(lists[-1], Graph([], [], goals=[*lists[-1].content.goals, node]))

    def set_estimate(self, node: str, h: Decimal | None) -> None:
        self._replace(node, "estimates", Graph([], [], {} if h is None else {node: h}))

    def place(self, points: Mapping[str, Point]) -> None:
        """Set the positions of nodes, clamped to the range that the typed format allows."""
        for node, point in points.items():
            x, y = (max(-MAX_COST, min(axis, MAX_COST)) for axis in point)
            self._replace(node, "positions", Graph([], [], positions={node: (x, y)}))

    def _about(self, node: str, part: str) -> list[_Statement]:
        if part == "start":
            return [each for each in self._statements if each.content.start == node]
        return [each for each in self._statements if node in getattr(each.content, part)]

    def _forget(self, node: str, *parts: str) -> None:
        for statement in [each for part in parts for each in self._about(node, part)]:
            goals = [goal for goal in statement.content.goals if goal != node]
            self._rewrite(statement, Graph([], [], goals=goals))

    def _replace(self, node: str, part: str, content: Graph) -> None:
        """Replace the statements about a node in one section, or add one if there is none."""
        statements = self._about(node, part)
        for statement in statements:
            self._rewrite(statement, content)
        if not statements and getattr(content, part):
            self._add(content)

    def _keep(self, nodes: Iterable[str]) -> None:
        """Declare each of these nodes that is no longer mentioned, having lost its last edge."""
        left = set(self.graph.nodes)
        for node in nodes:
            if node not in left:
                self.add_node(node)

    def _set_edges(self, statement: _Statement, edges: list[Edge]) -> None:
        ends = dict.fromkeys(end for edge in edges for end in edge[:2])
        self._rewrite(statement, Graph(list(ends), edges))

    def _rewrite(self, statement: _Statement, content: Graph) -> None:
        lines = _write(content)
        if statement.comment:
            first = lines[0] if lines else ""
            lines = [(first + statement.comment).lstrip(), *lines[1:]]
        at = self._statements.index(statement)
        named = [*content.goals, *content.estimates, *content.positions]
        named += [content.start] if content.start else []
        self._statements[at : at + 1] = [_read_line(line, named) for line in lines]

    def _add(self, content: Graph) -> None:
        """Insert a statement after the last one of its section, or else of an earlier section."""
        new = _Statement(_write(content)[0], content)
        assert new.section is not None
        sections = [(each.section, place) for place, each in enumerate(self._statements)]
        known = [(section, place) for section, place in sections if section is not None]
        earlier = [(section, place + 1) for section, place in known if section <= new.section]
        first = known[0][1] if known else len(sections)
        self._statements.insert(max(earlier)[1] if earlier else first, new)
