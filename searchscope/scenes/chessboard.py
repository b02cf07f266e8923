"""A board with queens on it, for constraint search and for local search."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from searchscope.scenes.shapes import Box, Diagram, Label, Line, Shape
from searchscope.scenes.text import text_width
from solver.formats.graph import Point
from solver.text.messages import Message

SIDE, MIN_SQUARE, MAX_SQUARE, MARGIN, AXIS_SIZE = 352, 28, 80, 26, 14
_CROWN = (
    *((-0.27, 0.3), (-0.27, 0.2), (-0.21, 0.17), (-0.36, -0.22), (-0.14, -0.02), (0, -0.33)),
    *((0.14, -0.02), (0.36, -0.22), (0.21, 0.17), (0.27, 0.2), (0.27, 0.3)),
)


class Chessboard:
    """Columns and rows count from 0, at the top left."""

    def __init__(self, size: int) -> None:
        self.size, self.pitch = size, min(MAX_SQUARE, max(MIN_SQUARE, SIDE / size))
        self.side = size * self.pitch
        self.text_size = min(22, max(AXIS_SIZE, round(self.pitch * 0.4)))

    def middle(self, column: float, row: float) -> Point:
        return MARGIN + (column + 0.5) * self.pitch, MARGIN + (row + 0.5) * self.pitch

    def square(
        self, column: int, row: int, role: str, inset: float = 0, hint: Message | str = ""
    ) -> Box:
        side = self.pitch - 2 * inset
        return Box(*self.middle(column, row), side, side, role, inset, hint)

    def column(self, column: int, role: str) -> Box:
        return Box(*self.middle(column, (self.size - 1) / 2), self.pitch, self.side, role)

    def number(self, column: int, row: int, number: int, role: str = "count") -> Label:
        return Label(*self.middle(column, row), str(number), role, self.text_size)

    def queen(self, column: int, row: int, role: str = "") -> Line:
        x, y = self.middle(column, row)
        points = [(x + dx * self.pitch, y + dy * self.pitch) for dx, dy in _CROWN]
        return Line(points, f"queen {role}".strip(), closed=True)

    def attacks(self, rows: Sequence[int | None], pairs: Iterable[Sequence[int]]) -> Iterator[Line]:
        for pair in pairs:
            yield Line([self.middle(column, rows[column] or 0) for column in pair], "attack")

    def _ground(self, prefix: str) -> Iterator[Shape]:
        middle = self.middle((self.size - 1) / 2, (self.size - 1) / 2)
        for column, row in product(range(self.size), repeat=2):
            if (column + row) % 2:
                yield self.square(column, row, "dark-square")
        yield Box(*middle, self.side, self.side, "rim")
        prefix = prefix if text_width(f"{prefix}{self.size}", AXIS_SIZE) < self.pitch - 3 else ""
        for line in range(self.size):
            x, y = self.middle(line, line)
            yield Label(x, MARGIN / 2, f"{prefix}{line + 1}", "tick", AXIS_SIZE)
            yield Label(MARGIN / 2, y, str(line + 1), "tick", AXIS_SIZE)

    def diagram(self, title: Message, shapes: Iterable[Shape], prefix: str = "") -> Diagram:
        """`prefix` goes before each column's number, if there is room."""
        side = MARGIN + self.side + 4
        return Diagram(side, side, title, [*self._ground(prefix), *shapes])
