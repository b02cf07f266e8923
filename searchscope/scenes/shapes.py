"""A picture as a list of plain shapes, painted in order. A shape's role is its CSS classes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from searchscope.scenes.base import LegendEntry, Picture
from solver.formats.graph import Point
from solver.text.messages import Message

TEMPLATE = "scenes/diagram.html"
TEXT_SIZE = 15


class Box(NamedTuple):
    x: float
    y: float
    """Of its middle."""
    width: float
    height: float
    role: str
    radius: float = 0
    hint: Message | str = ""
    """What pointing at it shows."""
    attributes: Mapping[str, object] = {}
    """What makes it a control, on a page where the picture can be edited."""

    def grown(self, by: float, role: str) -> "Box":
        return Box(
            self.x, self.y, self.width + 2 * by, self.height + 2 * by, role, self.radius + by
        )

    def overlaps(self, other: "Box", gap: float = 0) -> bool:
        across = abs(self.x - other.x) < (self.width + other.width) / 2 + gap
        return across and abs(self.y - other.y) < (self.height + other.height) / 2 + gap


class Line(NamedTuple):
    points: Sequence[Point]
    role: str
    closed: bool = False


class Label(NamedTuple):
    x: float
    y: float
    """Of the middle of a capital letter."""
    text: Message | str
    role: str = "word"
    size: float = TEXT_SIZE
    anchor: str = "middle"

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


Shape = Box | Line | Label


class Diagram(NamedTuple):
    width: float
    height: float
    title: Message
    shapes: Sequence[Shape]
    data: Mapping[str, object] = {}
    """Attributes for the script that edits it."""

    @property
    def text_size(self) -> float:
        sizes = (shape.size for shape in self.shapes if isinstance(shape, Label))
        return min(sizes, default=TEXT_SIZE)

    def picture(self) -> Picture:
        return Picture(TEMPLATE, {"diagram": self})


def cross(x: float, y: float, reach: float, role: str) -> list[Line]:
    return [Line([(x - reach, y - up), (x + reach, y + up)], role) for up in (reach, -reach)]


def arrow(start: Point, end: Point, role: str, head: float = 9) -> list[Line]:
    tail, tip = complex(*start), complex(*end)
    back = (tail - tip) / (abs(tail - tip) or 1) * head
    barbs = [tip + back * complex(1, 0.55), tip, tip + back * complex(1, -0.55)]
    return [Line([start, end], role), Line([(each.real, each.imag) for each in barbs], role)]


def key(symbol: str, title: Message, term: str = "") -> LegendEntry:
    """`symbol` is `box`, `disc`, `line` or `cross`, and then a role."""
    return LegendEntry(symbol, title, "scenes/diagram_symbols.html", term)
