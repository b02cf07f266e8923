"""What each gesture in the graph editor does to the text."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import chain, count
from string import ascii_uppercase
from typing import Any

from searchscope.editor.canvas import Canvas, canvas_for, missing_positions
from searchscope.scenes.graph.labelled import MAX_LABELLED_EDGES, MAX_LABELLED_NODES, can_label
from searchscope.scenes.layout import LayOut
from solver import InputError
from solver.formats.editing.revision import Revision, read_amount, read_name
from solver.formats.graph import MAX_COST, Edge, Graph, Point, loosely
from solver.options import Choice, Number, Switch, Text, Whole
from solver.text.messages import msg

_NODE_ACTIONS = {
    "add": msg("Add node"),
    "move": msg("Move"),
    "rename": msg("Name"),
    "connect": msg("Edge to"),
    "estimate": msg("Estimate h"),
    "start": msg("Start"),
    "goal": msg("Goal"),
}
_EDGE_ACTIONS = {"cost": msg("Cost"), "two-way": msg("Two-way"), "reverse": msg("Reverse")}
ACTIONS = {**_NODE_ACTIONS, **_EDGE_ACTIONS, "delete": msg("Delete")}
GESTURE = (
    Choice("action", msg("Action"), msg("What to change."), choices=ACTIONS),
    Text("node", msg("Node"), msg("The selected node.")),
    Whole("edge", msg("Edge"), msg("The selected edge, from 0."), high=MAX_LABELLED_EDGES),
    Text("value", msg("Value"), msg("A name or a number, as typed.")),
    Switch("two_way", msg("Two-way"), msg("Whether a new edge goes both ways."), False),
    *(
        Number(axis, msg("Place"), msg("A place on the stage."), low=-9999, high=9999)
        for axis in "xy"
    ),
)


def check_size(graph: Graph) -> None:
    if not can_label(graph):
        why = msg(
            "This graph is too large to edit by hand. The limit is {most_nodes} nodes and "
            "{most_edges} edges, and it has {nodes:,} and {edges:,}."
        ).using(most_nodes=MAX_LABELLED_NODES, most_edges=MAX_LABELLED_EDGES)
        raise InputError("size", why.using(nodes=len(graph.nodes), edges=len(graph.edges)))


class Editor:
    """A typed graph in which every node has a position, and the selected node or edge."""

    def __init__(
        self, text: str, layout: LayOut, canvas: Canvas | None = None, refit: bool = True
    ) -> None:
        self.revision = Revision(text, check_size)
        graph = self.revision.graph
        if canvas is None or refit or not graph.positions:
            canvas = canvas_for(graph, canvas)
        self.canvas = canvas
        self.revision.place(missing_positions(graph, self.canvas, layout))
        self.node: str | None = None
        self.edge: int | None = None

    def apply(self, gesture: Mapping[str, Any]) -> None:
        graph, action = self.revision.graph, gesture["action"]
        node, index = gesture.get("node"), gesture.get("edge")
        if action == "add":
            self.node = self._add(_unused_name(graph), self._place(gesture))
        elif node in graph.nodes and action not in _EDGE_ACTIONS:
            self.node = node
            self._change_node(str(node), action, gesture)
        elif index is not None and index < len(graph.edges) and action not in _NODE_ACTIONS:
            self._change_edge(index, action, gesture.get("value", "1"))
        else:
            raise InputError("action", msg("Select a node or an edge first."))
        check_size(self.revision.graph)

    def _place(self, gesture: Mapping[str, Any], *near: Point) -> Point:
        if "x" in gesture and "y" in gesture:
            position = self.canvas.position(float(gesture["x"]), float(gesture["y"]))
            if max(map(abs, position)) <= MAX_COST:
                return position
        return self.canvas.free_position(list(self.revision.graph.positions.values()), near)

    def _add(self, node: str, position: Point) -> str:
        first = not self.revision.graph.nodes
        self.revision.add_node(node)
        self.revision.place({node: position})
        if first:
            self.revision.set_start(node)
        return node

    def _change_node(self, node: str, action: str, gesture: Mapping[str, Any]) -> None:
        revision, value = self.revision, gesture.get("value", "")
        match action:
            case "move":
                revision.place({node: self._place(gesture)})
            case "rename":
                self.node = read_name(value)
                revision.rename(node, self.node)
            case "connect":
                self._connect(node, value, gesture.get("two_way", False))
            case "estimate":
                revision.set_estimate(node, read_amount(value) if value else None)
            case "start":
                revision.set_start(node)
            case "goal":
                revision.set_goal(node, node not in revision.graph.goals)
            case "delete":
                revision.delete_node(node)
                self.node = None

    def _connect(self, source: str, name: str, two_way: bool) -> None:
        """Add an edge, and its target node if that is new. If the edge exists, just select it."""
        graph = self.revision.graph
        if not (target := graph.find(name)):
            target = self._add(read_name(name), self._place({}, graph.positions[source]))
        self.node = None
        for index, edge in enumerate(graph.edges):
            if edge[:2] == (source, target) or (edge.two_way and edge[:2] == (target, source)):
                self.edge = index
                return
        self.edge = len(graph.edges)
        self.revision.add_edge(Edge(source, target, Decimal(1), two_way))

    def _change_edge(self, index: int, action: str, value: str) -> None:
        old, edge = self.revision.graph.edges[index], None
        if action == "cost":
            edge = old._replace(cost=read_amount(value))
        elif action == "two-way":
            edge = old._replace(two_way=not old.two_way)
        elif action == "reverse":
            edge = old._replace(source=old.target, target=old.source)
        self.revision.change_edge(index, edge)  # None deletes it.
        self.edge = index if edge else None


def _unused_name(graph: Graph) -> str:
    used = set(map(loosely, graph.nodes))
    later = (f"{letter}{number}" for number in count(2) for letter in ascii_uppercase)
    return next(name for name in chain(ascii_uppercase, later) if loosely(name) not in used)
