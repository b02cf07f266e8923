"""Tic-tac-toe."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from solver.errors import InputError
from solver.family import Example
from solver.games.problems.in_a_row import Board, InARow
from solver.options import Text
from solver.text.messages import excerpt, msg

EMPTY = "." * 9
_MARKS = str.maketrans("×✕○◯〇0_-・", "XXOOOO...")


class _Cache(dict[Board, Any]):
    """Quicker than `functools.cache`, which wraps each key in a tuple."""

    def __init__(self, work_out: Callable[[Board], Any]) -> None:
        self._work_out = work_out

    def __missing__(self, board: Board) -> Any:
        return self.setdefault(board, self._work_out(board))


class TicTacToe(InARow):
    """X begins, is MAX, and wins 1. The squares are 1 to 9, in reading order."""

    kind, title, position = "tictactoe", msg("Tic-tac-toe"), 2
    width = height = length = 3
    scale = 10
    nbytes = 4_000_000
    options = (
        Text("start", msg("Board"), msg("Nine of X, O and . in reading order. X begins."), EMPTY),
    )
    examples = (
        Example(
            msg("X to move and win"),
            msg("A few moves from the end, the whole search can be followed."),
            {"start": "XO..X...O"},
        ),
        Example(
            msg("The whole game"),
            msg("Minimax visits 549,946 nodes to prove that it is a draw."),
            {"algorithm": "minimax"},
        ),
        Example(
            msg("Random playouts"),
            msg("Monte Carlo search finds good moves with no estimate at all."),
            {"start": "X...O....", "algorithm": "mcts"},
        ),
    )

    def __init__(self, start: str = EMPTY) -> None:
        super().__init__()
        self.squares = {str(n + 1): self.cell(n % 3, 2 - n // 3) for n in range(9)}
        self.start = self._read(start)
        # The game has only 5,478 positions, which a search meets again and again.
        for name in ("player", "moves", "value", "estimate"):
            setattr(self, name, _Cache(getattr(self, name)).__getitem__)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._text(self.start),)

    def _read(self, text: str) -> Board:
        marks = unicodedata.normalize("NFKC", text).upper().translate(_MARKS)
        marks = re.sub(r"[\s/|,]", "", marks)
        if not re.fullmatch(r"[XO.]{9}", marks):
            why = msg("“{text}” is not a board. Give nine of X, O and a full stop, as in X...O....")
            raise InputError("start", why.using(text=excerpt(text)))
        cells = list(zip(marks, self.squares.values(), strict=True))
        xs, os = (sum(cell for mark, cell in cells if mark == each) for each in "XO")
        lead = xs.bit_count() - os.bit_count()
        if lead not in (0, 1):
            why = msg("X begins, so X has as many marks as O, or one more. Here X has {x}, O {o}.")
            raise InputError("start", why.using(x=xs.bit_count(), o=os.bit_count()))
        if self.has_won(os if lead else xs):
            why = msg("{mark} had already won, so the last move could not have been played.")
            raise InputError("start", why.using(mark="O" if lead else "X"))
        return xs, os

    def _text(self, state: Board) -> str:
        return "".join(self.rows(state))

    def settings(self) -> dict[str, object]:
        return {"start": self._text(self.start)}

    def free_cells(self, taken: int) -> Sequence[tuple[str, int]]:
        return [(name, cell) for name, cell in self.squares.items() if not taken & cell]

    def options_after(self, moves: Sequence[str]) -> dict[str, str]:
        return {"start": self._text(self.play(self.start, moves))}
