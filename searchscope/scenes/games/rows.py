"""A game too large to draw whole: the root, its moves, and the last rows of the current path."""

from collections.abc import Callable, Sequence
from typing import Any

from searchscope.scenes.base import HEIGHT, WIDTH
from searchscope.scenes.games.drawing import (
    LINE,
    TEXT_SIZE,
    Drawing,
    Link,
    Marks,
    Spot,
    chance_text,
    value_text,
    visits_text,
)
from searchscope.scenes.games.faces import Face, face_of, plain_face
from searchscope.scenes.text import shorten, text_width
from solver.games.problems.tree import GameTree
from solver.games.recording.base import Event, Node, Step
from solver.games.values import show, write_value
from solver.text.messages import Message, counted, msg

GUTTER, ROOT_Y, HALF = 88, 38, 32
"""`HALF` is half the height of the tallest face."""
ROOM = WIDTH - GUTTER - 4
MIDDLE = GUTTER + ROOM / 2
ROW_YS, SAMPLED_ROW_YS, PLAYOUT_Y = (150, 286, 422), (144, 306), 446
LEAST_CELL, MOST_CELL, MORE_WIDTH = 74, 112, 46
MAX_MEASURED = 20
"""The width of a row's cells is measured on this many of its nodes."""


class _Rows:
    def __init__(self, step: Step[Any], concluded: bool) -> None:
        self.step, self.marks = step, Marks(step, concluded)
        self.drawing = Drawing(WIDTH, HEIGHT, step.game.title, concluded=concluded)
        self.feet: dict[Node, tuple[float, float]] = {}
        """Where the links to each drawn node's children begin."""
        self.last_foot = MIDDLE, 0.0

    def parents(self, most: int) -> list[Node]:
        """The nodes whose children get a row."""
        path = self.marks.path or [self.step.root]
        shows_last = not self.marks.samples or self.step.event in (Event.START, Event.SELECT)
        parents = [node for node in (path if shows_last else path[:-1]) if not node.is_leaf]
        if len(parents) <= most or self.drawing.concluded:
            return parents[:most]
        return [parents[0], *parents[1 - most :]]

    def place(self, node: Node, x: float, y: float) -> Face:
        face, value = face_of(node), node.leaf_value if node.is_leaf else None
        spot = Spot(node.name, x, y, face, self.marks.role(node))
        if isinstance(self.step.game, GameTree) and value is not None:
            inside = show(value)
            face = plain_face(node, text_width(inside, TEXT_SIZE))
            spot = spot._replace(face=face, inside=inside, leaf_value=write_value(value))
        self.drawing.spots.append(spot)
        self.drawing.text_size = min(self.drawing.text_size, face.text_size or TEXT_SIZE)
        return face

    def caption(self, nodes: Sequence[Node], y: float) -> None:
        """The gutter names the row's player, and gives the open node's α and β."""
        players = {node.player for node in nodes if not node.is_leaf}
        windows = []
        for node in nodes:
            if lines := self.marks.window(node):
                name = shorten(f"{node.label}:", TEXT_SIZE, GUTTER - 8)
                windows = [name, *lines] if node.parent else lines
        if len(players) == 1:
            self.drawing.write(4, y - 12, players.pop().shown, "row-name", "start")
        for number, line in enumerate(windows):
            self.drawing.write(4, y + 8 + number * LINE, line, "window", "start")

    def root(self) -> None:
        root, write = self.step.root, self.drawing.write
        face = self.place(root, MIDDLE, ROOT_Y)
        aside = face.width / 2 + 12
        write(
            MIDDLE - aside, ROOT_Y + 6, shorten(str(root.label), TEXT_SIZE, 200), "node-name", "end"
        )
        if not self.marks.samples:
            write(MIDDLE + aside, ROOT_Y + 6, value_text(root), "value", "start")
        elif visits := root.visits:
            told = counted("{n:,} visit", "{n:,} visits", visits)
            write(MIDDLE + aside, ROOT_Y + 6, told, "visits", "start")
        self.caption([root], ROOT_Y)
        self.feet[root] = MIDDLE, ROOT_Y + face.height / 2

    def spread(
        self, nodes: Sequence[Node], around: int, y: float
    ) -> tuple[dict[Node, float], float]:
        """The places of as many nodes as fit around one, and their cell's width."""
        first_few = nodes[:MAX_MEASURED]
        names = max(text_width(_name(node), TEXT_SIZE) for node in first_few)
        game = self.step.game
        value = (
            text_width(f"≥ {game.longest_value}", TEXT_SIZE) if isinstance(game, GameTree) else 0
        )
        needed = max(
            LEAST_CELL, value + 8, min(names + 6, 150), *(face_of(n).width + 10 for n in first_few)
        )
        fit = len(nodes) if len(nodes) * needed <= ROOM else int((ROOM - 2 * MORE_WIDTH) / needed)
        # Turn a page at a time, so that the row does not slide at every step.
        first = min(around // fit * fit, len(nodes) - fit)
        room = ROOM if fit == len(nodes) else ROOM - 2 * MORE_WIDTH
        cell = max(needed, min(MOST_CELL, room / fit))
        for hidden, x, anchor in (
            (first, GUTTER, "start"),
            (len(nodes) - first - fit, WIDTH - 4, "end"),
        ):
            self.drawing.write(x, y + 6, f"+{hidden}" if hidden else "", "row-name", anchor)
        shown = nodes[first : first + fit]
        return {node: MIDDLE + (n - (fit - 1) / 2) * cell for n, node in enumerate(shown)}, cell

    def row(self, parent: Node, y: float) -> None:
        marks, write, children = self.marks, self.drawing.write, parent.children
        followed = marks.path[parent.depth + 1 : parent.depth + 2] or [parent.choice or children[0]]
        places, cell = self.spread(children, children.index(followed[0]), y)
        top = y - HALF - LINE - 2
        bus, foot = top - 18, self.feet.get(parent)
        if not foot:
            # Some rows are left out, so the path goes on as a dotted line.
            foot = self.last_foot[0], bus
            self.drawing.links.append(Link([self.last_foot, foot], "path gap"))
            write(
                4, y - 12 - LINE, msg("depth {depth}", depth=parent.depth + 1), "row-name", "start"
            )
        self.caption(list(places), y)
        below: list[tuple[str, Message | str, Callable[[Node], str]]] = [
            ("value", "", _value_below)
        ]
        if marks.samples:
            below = [("value", msg("mean"), value_text), ("visits", msg("visits"), visits_text)]
            below.append(("ucb", "UCB", marks.ucb))
        for node, x in places.items():
            face = self.place(node, x, y)
            write(x, y - HALF - 6, shorten(_name(node), TEXT_SIZE, cell - 4), "node-name")
            cut = (x, top - 9) if marks.is_cut(node) else None
            points = [foot, (foot[0], bus), (x, bus), (x, top)]
            self.drawing.links.append(Link(points, marks.link_role(node), cut))
            lines = sum(bool(text_of(node)) for *_, text_of in below)
            self.feet[node] = x, y + (HALF + LINE * lines + 5 if lines else face.height / 2)
        for number, (role, title, text_of) in enumerate(below, 1):
            texts = {x: text_of(node) for node, x in places.items()}
            write(4, y + HALF + LINE * number, title if any(texts.values()) else "", role, "start")
            for x, text in texts.items():
                write(x, y + HALF + LINE * number, text, role)
        self.last_foot = self.feet[followed[0]]

    def playout(self) -> None:
        """The last positions of the random game, from left to right."""
        played = self.marks.played_out
        places, _ = self.spread(played, len(played) - 1, PLAYOUT_Y)
        self.drawing.write(4, PLAYOUT_Y - 14, msg("playout"), "row-name", "start")
        first, *_, last = [*places.values()] * 2
        x, y = self.feet[self.step.node]
        turn = PLAYOUT_Y - HALF - 10
        points = [(x, y), (x, turn), (first, turn), (first, PLAYOUT_Y), (last, PLAYOUT_Y)]
        self.drawing.links.append(Link(points, "playout"))
        for node, x in places.items():
            self.place(node, x, PLAYOUT_Y)


def _value_below(node: Node) -> str:
    """A typed leaf has its value on its face."""
    return "" if node.is_leaf and isinstance(node.step.game, GameTree) else value_text(node)


def _name(node: Node) -> str:
    chance = chance_text(node)
    return f"{node.label} ({chance})" if chance else str(node.label)


def draw_rows(step: Step[Any], concluded: bool) -> Drawing:
    rows = _Rows(step, concluded)
    rows.root()
    ys = SAMPLED_ROW_YS if rows.marks.samples else ROW_YS
    for parent, y in zip(rows.parents(len(ys)), ys, strict=False):
        rows.row(parent, y)
    if rows.marks.played_out:
        rows.playout()
    return rows.drawing
