"""What a node looks like: the textbook's triangle, circle or box, a board, or a user's text."""

from collections.abc import Iterator
from typing import NamedTuple

from searchscope.scenes.text import text_width
from solver.games.adapter import UserGame
from solver.games.game import Player
from solver.games.problems.in_a_row import Board, InARow
from solver.games.recording.base import Node
from solver.text.messages import excerpt

MAX_HEIGHT = 60
MAX_LINES, MAX_COLUMNS, CARD_TEXT_SIZE = 6, 16, 14


class Face(NamedTuple):
    """Its coordinates are relative to its middle."""

    shape: str
    """`max`, `min`, `chance` or `box`."""
    width: float
    height: float
    paths: tuple[tuple[str, str], ...] = ()
    """A board: the class and the outline of each of its parts."""
    lines: tuple[tuple[float, str], ...] = ()
    """A user's drawing: the baseline and the text of each line."""
    text_size: float = 0

    @property
    def is_picture(self) -> bool:
        return bool(self.paths or self.lines)

    @property
    def text_y(self) -> float:
        """The baseline of a value inside it, which goes at a triangle's wide end."""
        return {"max": self.height / 2 - 6, "min": 18 - self.height / 2}.get(self.shape, 6)


def plain_face(node: Node, text: float, narrow: bool = False) -> Face:
    """`text` is the width of the widest value that it may have to hold."""
    if node.is_leaf:
        return Face("box", max(28, text + 7) if narrow else max(40, text + 12), 36)
    if node.player is Player.CHANCE:
        return Face("chance", max(48, text + 8), 48)
    return Face(node.player, max(60, text * 1.55), 50)


def face_of(node: Node) -> Face:
    game = node.step.game
    if isinstance(game, InARow):
        return board_face(game, node.state, node.parent.state if node.parent else node.state)
    if isinstance(game, UserGame):
        return _card(game.draw(node.state))
    return plain_face(node, 0)


def board_face(game: InARow, state: Board, before: Board) -> Face:
    """The cells that were not marked `before` are tinted, and so is a winning line."""
    size = MAX_HEIGHT / game.height
    left, top, reach = -game.width * size / 2, -MAX_HEIGHT / 2, size * 0.29

    def middles(cells: int) -> Iterator[tuple[float, float]]:
        for column in range(game.width):
            for row in range(game.height):
                if cells & game.cell(column, row):
                    yield left + (column + 0.5) * size, -top - (row + 0.5) * size

    def squares(cells: int) -> str:
        corners = ((x - size / 2, y - size / 2) for x, y in middles(cells))
        return "".join(f"M{x:g} {y:g}h{size:g}v{size:g}h{-size:g}z" for x, y in corners)

    (xs, os), across = state, 2 * reach
    rules = [f"M{left + n * size:g} {top:g}v{MAX_HEIGHT}" for n in range(1, game.width)]
    rules += [f"M{left:g} {top + n * size:g}h{-2 * left:g}" for n in range(1, game.height)]
    cross = f"l{across:g} {across:g}m0 {-across:g}l{-across:g} {across:g}"
    ring = "".join(f"a{reach:g} {reach:g} 0 0 0 {way * across:g} 0" for way in (1, -1))
    paths = {
        "last-move": squares((xs | os) & ~(before[0] | before[1])),
        "winning-line": squares(game.winning_cells(state)),
        "rules": "".join(rules),
        "crosses": "".join(f"M{x - reach:g} {y - reach:g}{cross}" for x, y in middles(xs)),
        "noughts": "".join(f"M{x - reach:g} {y:g}{ring}" for x, y in middles(os)),
    }
    return Face(
        "box", 4 - 2 * left, 4 + MAX_HEIGHT, tuple(each for each in paths.items() if each[1])
    )


def _card(text: str) -> Face:
    lines = text.expandtabs(2).splitlines() or [""]
    if len(lines) > MAX_LINES:
        lines[MAX_LINES - 1 :] = ["…"]
    lines = [excerpt(line, MAX_COLUMNS) for line in lines]
    size = min(CARD_TEXT_SIZE, MAX_HEIGHT / len(lines))
    # A fixed-width typeface gives a narrow letter 0.6 em.
    width = max(
        sum(max(0.61 * size, text_width(c, size) * (c > "\u2e7f")) for c in line) for line in lines
    )
    pitch = min(size * 1.2, MAX_HEIGHT / len(lines))
    baselines = ((n - (len(lines) - 1) / 2) * pitch + size * 0.35 for n in range(len(lines)))
    return Face(
        "box",
        max(44, width + 12),
        4 + MAX_HEIGHT,
        (),
        tuple(zip(baselines, lines, strict=True)),
        size,
    )
