"""What tic-tac-toe and Connect Four share: X and O take turns, and a line of marks wins."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import ClassVar

from solver.errors import InputError
from solver.games.game import Game, Move, Player
from solver.games.values import Value, exact
from solver.text.messages import Message, msg

Board = tuple[int, int]
"""The cells of X and of O, as bits. Each column has a spare bit on top, so that no line wraps."""


@cache
def _share(lines: int, scale: int) -> Value:
    return exact(Fraction(lines, scale))


class InARow(Game[Board]):
    width: ClassVar[int]
    height: ClassVar[int]
    length: ClassVar[int]
    """How many marks in a row win: three or four."""
    scale: ClassVar[int]
    """More than the number of lines on the board, so that no estimate is as good as a win."""

    @classmethod
    def cell(cls, column: int, row: int) -> int:
        """Columns count from the left, and rows from the bottom."""
        return 1 << column * (cls.height + 1) + row

    def __init__(self) -> None:
        self._directions = 1, self.height, self.height + 1, self.height + 2
        self._cells = sum(self.cell(c, r) for c in range(self.width) for r in range(self.height))

    def free_cells(self, taken: int) -> Sequence[tuple[str, int]]:
        """The name of each move, and the cell that it marks."""
        raise NotImplementedError

    def _line_starts(self, cells: int, direction: int) -> int:
        """A line of three or four is a pair at its start and a pair at its end."""
        pairs = cells & cells >> direction
        return pairs & pairs >> (self.length - 2) * direction

    def _lines(self, cells: int) -> int:
        """How many lines lie wholly in these cells."""
        lines = 0
        for direction in self._directions:
            lines += self._line_starts(cells, direction).bit_count()
        return lines

    def has_won(self, cells: int) -> bool:
        return self._lines(cells) > 0

    def player(self, state: Board) -> Player:
        return Player.MAX if state[0].bit_count() == state[1].bit_count() else Player.MIN

    def moves(self, state: Board) -> Sequence[Move]:
        xs, os = state
        if self.player(state) is Player.MAX:
            free = () if self.has_won(os) else self.free_cells(xs | os)
            return [Move(name, (xs | cell, os)) for name, cell in free]
        free = () if self.has_won(xs) else self.free_cells(xs | os)
        return [Move(name, (xs, os | cell)) for name, cell in free]

    def value(self, state: Board) -> Value:
        return self.has_won(state[0]) - self.has_won(state[1])

    def estimate(self, state: Board) -> Value:
        xs, os = state
        return _share(self._lines(self._cells & ~os) - self._lines(self._cells & ~xs), self.scale)

    def is_beyond_estimates(self, value: Value) -> bool:
        return value in (-1, 1)

    @property
    def evaluation(self) -> Message:  # type: ignore[override]
        return msg(
            "A win for X is 1, for O −1, and a draw 0. The estimate is the lines still open to X, "
            "less those open to O, over {scale}.",
            scale=self.scale,
        )

    def mark(self, state: Board) -> str:
        """Whose turn it is."""
        return "X" if self.player(state) is Player.MAX else "O"

    def label(self, before: Board, move: Move) -> str:
        return self.mark(before) + move.name

    def describe_value(self, value: Value) -> Message:
        if not value:
            return msg("That is a draw.")
        return msg("That is a win for {mark}.", mark="X" if value > 0 else "O")

    def rows(self, state: Board) -> list[str]:
        """The board from the top down, as X, O and full stops."""
        xs, os = state
        cells = [[self.cell(c, r) for c in range(self.width)] for r in reversed(range(self.height))]
        return ["".join("X" if xs & c else "O" if os & c else "." for c in row) for row in cells]

    def winning_cells(self, state: Board) -> int:
        won = 0
        for cells in state:
            for direction in self._directions:
                starts = self._line_starts(cells, direction)
                for place in range(self.length):
                    won |= starts << place * direction
        return won

    def play(self, state: Board, names: Sequence[str]) -> Board:
        for number, name in enumerate(names, 1):
            moves = {move.name: move.state for move in self.moves(state)}
            if name not in moves:
                why = msg("Move {number}, “{name}”, cannot be played. Choose one of {free}.")
                why = why if moves else msg("The game is over before move {number}.")
                raise InputError("start", why.using(number=number, name=name, free=" ".join(moves)))
            state = moves[name]
        return state
