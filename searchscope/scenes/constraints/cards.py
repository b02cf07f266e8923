"""A variable as a card: its name, and under that its value or a chip for each value."""

from collections.abc import Iterator
from math import ceil

from searchscope.scenes.constraints.marks import Mark, Marks
from searchscope.scenes.shapes import Box, Label, Line, Shape
from searchscope.scenes.text import shorten, text_width
from solver.constraints.domains import size
from solver.constraints.expressions import Value
from solver.constraints.writing import Writer
from solver.text.messages import counted

MAX_CHIPS, CHIPS_IN_A_ROW = 12, 5
NAME_SIZE, CHIP_SIZE, CHIP, GAP, PADDING, HEAD = 17, 14, 21, 2.5, 6, 26
MAX_TEXT_WIDTH, SUMMARY_WIDTH = 150, 110
_COLOUR_NAMES = {
    "red": "r 赤",
    "green": "g 緑",
    "blue": "b 青",
    "yellow": "y 黄",
    "purple": "p 紫 violet",
    "orange": "o 橙",
}
_COLOURS = {word: name for name, words in _COLOUR_NAMES.items() for word in [name, *words.split()]}


class Cards:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.variables = writer, writer.network.variables
        names = [value for value in writer.short if isinstance(value, str)]
        # A lone `b` among the names a, b and c is not a colour.
        all_colours = all(name.lower() in _COLOURS for name in names)
        self._colours: dict[Value, str] = {
            name: _COLOURS[name.lower()]
            for name in names
            if name.lower() in (_COLOURS if all_colours else _COLOUR_NAMES)
        }

    def _paint(self, value: Value) -> str:
        return f"paint-{self._colours.get(value, 'plain')}"

    def _chip_text(self, value: Value) -> str:
        return shorten(self.writer.short[value], CHIP_SIZE, MAX_TEXT_WIDTH / 2)

    def _grid(self, variable: int) -> tuple[int, int, float]:
        """The columns and rows of its chips, and a chip's width."""
        values = self.variables[variable].values
        if len(values) > MAX_CHIPS:
            return 1, 2, SUMMARY_WIDTH
        width = max(CHIP, *(text_width(self._chip_text(v), CHIP_SIZE) + 7 for v in values))
        rows = ceil(len(values) / (CHIPS_IN_A_ROW if width < 1.5 * CHIP else 2))
        return ceil(len(values) / rows), rows, width

    def size(self, variable: int) -> tuple[float, float]:
        name, values, _ = self.variables[variable]
        columns, rows, width = self._grid(variable)
        longest = max(text_width(str(text), NAME_SIZE) for text in (name, *values))
        across = max(columns * (width + GAP) - GAP, min(longest + 4, MAX_TEXT_WIDTH), 2 * CHIP)
        return across + 2 * PADDING, HEAD + rows * (CHIP + GAP) - GAP + PADDING

    def draw(self, marks: Marks, variable: int, box: Box) -> Iterator[Shape]:
        step, room = marks.step, box.width - 2 * PADDING
        name = shorten(self.variables[variable].name, NAME_SIZE, room)
        top, value = box.y - box.height / 2, step.assignment[variable]
        if variable == marks.focus:
            yield box.grown(6, "current glow")
        if value is not None:
            paint = self._paint(step.network.value(variable, value))
            text = shorten(self.writer.value(variable, value), NAME_SIZE, room)
            yield box._replace(role=f"assigned {paint}")
            yield Label(box.x, box.y - 11, name, f"variable-name on-{paint}", NAME_SIZE)
            yield Label(box.x, box.y + 11, text, f"word on-{paint}", NAME_SIZE)
            return
        yield box._replace(role="variable emptied" if variable in step.emptied else "variable")
        yield Label(box.x, top + HEAD / 2 + 1, name, "variable-name", NAME_SIZE)
        if len(self.variables[variable].values) <= MAX_CHIPS:
            yield from self._chips(marks, variable, box.x, top + HEAD)
            return
        domain = step.domains[variable]
        lines = (
            self.writer.domain(variable, domain),
            counted("{n:,} value", "{n:,} values", size(domain)),
        )
        for row, line in enumerate(lines):
            y = top + HEAD + CHIP / 2 + row * CHIP
            yield Label(
                box.x, y, shorten(str(line), CHIP_SIZE, room), "tick" if row else "word", CHIP_SIZE
            )

    def _chips(self, marks: Marks, variable: int, middle: float, top: float) -> Iterator[Shape]:
        columns, _, width = self._grid(variable)
        for place, value in enumerate(self.variables[variable].values):
            row, column = divmod(place, columns)
            x = middle + (column - (columns - 1) / 2) * (width + GAP)
            y, mark = top + CHIP / 2 + row * (CHIP + GAP), marks.of(variable, place)
            paint = self._paint(value) if mark is Mark.LEFT else mark
            yield Box(x, y, width, CHIP, f"chip {paint}", CHIP / 2, marks.hint(variable, place))
            yield Label(x, y, self._chip_text(value), f"chip-text on-{paint}", CHIP_SIZE)
            if mark is Mark.STRUCK:
                reach = width / 2 - 2, CHIP / 2 - 2
                yield Line(
                    [(x - reach[0], y + reach[1]), (x + reach[0], y - reach[1])], "strike struck"
                )
