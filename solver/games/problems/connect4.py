"""Connect Four."""

import re
import unicodedata
from collections.abc import Sequence

from solver.family import Example
from solver.games.problems.in_a_row import InARow
from solver.options import Text
from solver.text.messages import msg


class ConnectFour(InARow):
    """X begins, is MAX, and wins 1. A piece falls down one of the columns 1 to 7."""

    kind, title, position = "connect4", msg("Connect Four"), 3
    width, height, length = 7, 6, 4
    scale, default_depth = 100, 4
    options = (Text("start", msg("Columns played"), msg("The columns played so far, as in 4453.")),)
    examples = (
        Example(
            msg("Four moves ahead"),
            msg("The game is too large to finish, so the search stops and estimates."),
            {},
        ),
        Example(
            msg("A double threat"),
            msg("X wins in three moves, which a depth limit of two cannot see."),
            {"start": "4455"},
        ),
    )

    def __init__(self, start: str = "") -> None:
        super().__init__()
        self._columns = [
            (str(c + 1), self.cell(c, 0), self.cell(c, self.height) - self.cell(c, 0))
            for c in range(self.width)
        ]
        self._played = re.sub(r"[\s,、]", "", unicodedata.normalize("NFKC", start))
        self.start = self.play((0, 0), self._played)

    def settings(self) -> dict[str, object]:
        return {"start": self._played}

    def free_cells(self, taken: int) -> Sequence[tuple[str, int]]:
        # Adding a column's bottom bit carries up to its lowest free cell.
        return [
            (name, cell)
            for name, bottom, column in self._columns
            if (cell := (taken + bottom) & column)
        ]

    def options_after(self, moves: Sequence[str]) -> dict[str, str]:
        return {"start": self._played + "".join(moves)}
