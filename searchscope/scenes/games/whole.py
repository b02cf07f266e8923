"""A small game tree, drawn whole. Its layout is the same at every step."""

from itertools import pairwise
from typing import Any

from searchscope.scenes.games.drawing import (
    LINE,
    TEXT_SIZE,
    Drawing,
    Link,
    Marks,
    Spot,
    chance_text,
    longest_for,
    value_text,
    visits_text,
)
from searchscope.scenes.games.faces import Face, plain_face
from searchscope.scenes.text import shorten_apart, text_width
from solver.games.game import Game, Player
from solver.games.problems.tree import GameTree
from solver.games.recording.base import Node, Step
from solver.games.values import show, write_value
from solver.text.messages import msg

MAX_LEAVES, MAX_DEPTH = 81, 7
MAX_ROOMY_LEAVES = 16
"""More leaves than this are set closer, so that 27 fit on a laptop's screen and on paper."""
VALUE_SIZE, LEAST_NAME_ROOM, MOST_NAME_ROOM = 17, 96, 200
GAP, GUTTER, MARGIN, TOP, BOTTOM = 8, 68, 28, 34, 42
LEAST_WIDTH, USUAL_HEIGHT, COMPACT_ROOM = 500, 380, 158


def fits_whole(game: Game[Any]) -> bool:
    if not isinstance(game, GameTree):
        return False
    return game.leaf_count <= MAX_LEAVES and game.height <= MAX_DEPTH


class _Layout:
    """Each subtree has a band of its own, so no two nodes can overlap."""

    def __init__(self, step: Step[Any], game: GameTree, compact: bool) -> None:
        """A `compact` layout is shorter, for a panel that has little height."""
        self.rows: list[list[Node]] = [[step.root]]
        while row := [child for node in self.rows[-1] for child in node.children]:
            self.rows.append(row)
        nodes = [node for row in self.rows for node in row]
        name_room = min(MOST_NAME_ROOM, max(LEAST_NAME_ROOM, 900 / game.leaf_count))
        self.names = shorten_apart({node.name: name_room for node in nodes}, TEXT_SIZE)
        widest = game.longest_value
        averages = game.has_chance or step.search.samples or step.search.min_plays_at_random
        inner = max(f"≥ {widest}", "88.88" if averages else "", key=len)
        inner += "88" if step.search.samples and len(widest) > 2 else ""
        narrow = game.leaf_count > MAX_ROOMY_LEAVES and not step.search.samples
        gap = GAP / 2 if narrow else GAP
        self.faces = {
            node: plain_face(
                node, text_width(widest if node.is_leaf else inner, VALUE_SIZE), narrow
            )
            for node in nodes
        }
        self.note_width = text_width("β = " + max("+∞", widest, key=len), TEXT_SIZE) + 6
        bands: dict[Node, float] = {}
        for node in reversed(nodes):
            bands[node] = max(
                2 * self.reach(node) + gap, sum(map(bands.__getitem__, node.children))
            )
        self.width = max(LEAST_WIDTH, GUTTER + bands[step.root] + MARGIN)
        self.x = {step.root: (GUTTER + self.width - MARGIN) / 2}
        for node in nodes:
            left = self.x[node] - sum(bands[child] for child in node.children) / 2
            for child in node.children:
                self.x[child], left = left + bands[child] / 2, left + bands[child]
        bottom = BOTTOM + (LINE if step.search.samples else 0)
        room = COMPACT_ROOM if compact else max(USUAL_HEIGHT, self.width * 0.55) - TOP - bottom
        gaps = len(self.rows) - 1
        self.pitch = min(170, max(104 if averages else 72, room / max(1, gaps)))
        self.height = TOP + max(self.pitch * gaps, 2 * 72) + bottom

    def y(self, node: Node) -> float:
        return TOP + self.pitch * node.depth

    def name_offset(self, node: Node) -> float:
        """An inner node's name ends this far to the left of its middle."""
        face = self.faces[node]
        return face.width / 2 + 2 if face.shape == "chance" else face.width * 0.24

    def reach(self, node: Node) -> float:
        """How far the node and its labels extend to the left."""
        name = text_width(self.names[node.name], TEXT_SIZE)
        beyond = name / 2 if node.is_leaf else self.name_offset(node) + name
        return max(self.faces[node].width / 2, beyond, text_width(chance_text(node), TEXT_SIZE) / 2)

    def has_room_beside(self, row: list[Node]) -> bool:
        """Whether α and β fit to the right of every inner node in a row."""
        ends = [*((a, self.x[b] - self.reach(b)) for a, b in pairwise(row)), (row[-1], self.width)]
        return all(
            self.x[node] + self.faces[node].width / 2 + self.note_width <= end
            for node, end in ends
            if not node.is_leaf
        )


def draw_whole(step: Step[Any], concluded: bool, compact: bool) -> Drawing:
    assert isinstance(step.game, GameTree)
    layout, marks = _Layout(step, step.game, compact), Marks(step, concluded)
    drawing = Drawing(layout.width, layout.height, msg("Game tree"), concluded=concluded)
    for row in layout.rows:
        y, players = layout.y(row[0]), {node.player for node in row if not node.is_leaf}
        beside = layout.has_room_beside(row)
        if len(players) == 1:
            drawing.write(6, y + 6, players.pop().shown, "row-name", "start")
        if any(map(marks.ucb, row)):
            drawing.write(6, _above(y, layout.faces[row[0]]), "UCB", "ucb", "start")
        if any(map(visits_text, row)):
            drawing.write(6, _below(y, layout.faces[row[0]]), msg("visits"), "visits", "start")
        for node in row:
            _draw_node(drawing, layout, marks, node)
            if lines := marks.window(node, longest_for(step.game)):
                _draw_window(drawing, layout, node, lines, beside)
    return drawing


def _draw_window(
    drawing: Drawing, layout: _Layout, node: Node, lines: list[str], beside: bool
) -> None:
    x, y, face = layout.x[node], layout.y(node), layout.faces[node]
    if beside:
        for number, line in enumerate(lines):
            drawing.write(x + face.width / 2 + 6, y - 3 + LINE * number, line, "window", "start")
    else:
        text = ", ".join(lines)
        reach = text_width(text, TEXT_SIZE) / 2 + 2
        drawing.write(min(max(x, reach), layout.width - reach), _above(y, face), text, "window")


def _above(y: float, face: Face) -> float:
    return y - face.height / 2 - 7


def _below(y: float, face: Face) -> float:
    """A leaf's name comes first."""
    return y + face.height / 2 + LINE * (2 if face.shape == "box" else 1)


def _draw_node(drawing: Drawing, layout: _Layout, marks: Marks, node: Node) -> None:
    x, y, face, role = layout.x[node], layout.y(node), layout.faces[node], marks.role(node)
    name = layout.names[node.name]
    if (value := node.leaf_value if node.is_leaf else None) is not None:
        role += " estimated" if node.is_cut_off else ""
        drawing.spots.append(Spot(node.name, x, y, face, role, show(value), write_value(value)))
        drawing.write(x, y + face.height / 2 + LINE, name, "node-name")
    else:
        drawing.spots.append(Spot(node.name, x, y, face, role, value_text(node)))
        name_y = y + {Player.MAX: -11, Player.MIN: 22}.get(node.player, 6)
        drawing.write(x - layout.name_offset(node), name_y, name, "node-name", "end")
    drawing.write(x, _above(y, face), chance_text(node), "probability")
    drawing.write(x, _above(y, face), marks.ucb(node), "ucb")
    drawing.write(x, _below(y, face), visits_text(node), "visits")
    if parent := node.parent:
        top = layout.x[parent], layout.y(parent) + layout.faces[parent].height / 2
        end = x, y - face.height / 2
        cut = (top[0] * 0.4 + x * 0.6, top[1] * 0.4 + end[1] * 0.6) if marks.is_cut(node) else None
        drawing.links.append(Link([top, end], marks.link_role(node), cut))
