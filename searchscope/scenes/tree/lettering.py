"""The ways to set a node's text around its mark, and the room that each takes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from searchscope.scenes.text import MAX_LENGTH, shorten, shorten_apart, text_width, wrap

BOLD = 1.04
"""How much wider than the estimate a line may be, as the current node's is."""


class Box(NamedTuple):
    """How far a node reaches to each side of its mark, and down from the top of its level."""

    left: float
    right: float
    height: float

    @property
    def width(self) -> float:
        return self.left + self.right


class Lettering(NamedTuple):
    size: float
    longest: float
    """A line that is wider than this is cut."""
    lines: int = 1
    """The most lines that a name is broken into."""
    beside: bool = False
    """Whether the name is beside the mark, which saves height, or under it, which saves width."""

    @property
    def line_height(self) -> float:
        return self.size * 1.22

    @property
    def margin(self) -> float:
        """From the centre of the mark to the text beside it."""
        return self.size * 0.85

    @property
    def level_gap(self) -> float:
        return 10 if self.beside else 14

    def width(self, text: str) -> float:
        return text_width(text, self.size) * BOLD

    def set_note(self, note: str) -> str:
        """Brackets keep a number apart from a name on the same line, which may be digits too."""
        return f"({note})" if self.beside else note

    def box(self, lines: tuple[str, ...], note: str, folded: int) -> Box:
        """The note is to the right of the mark, and the count of hidden children to its left."""
        name, around = max(map(self.width, lines)), self.size * 0.7
        left = self.margin + self.width(f"+{folded}") if folded else around
        right = self.margin + self.width(self.set_note(note))
        if self.beside:
            return Box(left, right + name + self.size * 0.3, self.line_height)
        return Box(max(left, name / 2), max(right, name / 2), (1 + len(lines)) * self.line_height)

    def set_name(self, name: str) -> tuple[str, ...]:
        return _set_name(self, name) if len(name) <= MAX_LENGTH else (self.cut(name),)

    def set_apart(self, names: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        """The lines of each name, with another cut for those that were cut alike."""
        cut = [name for name, lines in names.items() if lines == (self.cut(name),) != (name,)]
        rooms = {name: text_width(names[name][0], self.size) + 1e-6 for name in cut}
        return {**names, **{n: (text,) for n, text in shorten_apart(rooms, self.size).items()}}

    def cut(self, name: str) -> str:
        return shorten(name, self.size, self.longest)


@lru_cache(maxsize=4096)
def _set_name(style: Lettering, name: str) -> tuple[str, ...]:
    """The narrowest way to break a name into the lines allowed, or else the name cut short."""
    if style.lines > 1:
        rows = tuple(name.split(" / "))  # The rows of a board.
        if 1 < len(rows) <= style.lines and max(map(style.width, rows)) <= style.longest:
            return rows
        least = max(2.2 * style.size, text_width(name, style.size) / style.lines)
        for room in range(int(least), int(min(style.longest, least * style.lines)) + 6, 6):
            lines = tuple(wrap(name, style.size, room))
            if len(lines) <= style.lines and max(map(style.width, lines)) <= style.longest:
                return lines
    return (style.cut(name),)
