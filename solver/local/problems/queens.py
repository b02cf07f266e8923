"""n queens, one in each column. A move takes a queen to another row of its column."""

import re
import unicodedata
from collections.abc import Iterator
from typing import ClassVar

from solver.errors import InputError
from solver.family import Example
from solver.local.problem import LocalProblem, Move, Neighbour, Value
from solver.options import Text, Whole
from solver.running.dice import Dice
from solver.text.messages import Message, counted, excerpt, msg

Rows = tuple[int, ...]
"""Each column's row, from 0."""

SIZE = Whole("size", msg("Size"), msg("How many queens."), 8, low=1, high=32)
START = Text(
    "start",
    msg("Start"),
    msg("Each column's row, from 1 at the top, with commas. By default, the seed picks them."),
    longest=200,
)


def read_rows(text: str) -> Rows:
    """
    >>> read_rows("[2, 4, 1, 3]"), read_rows("2413")
    ((1, 3, 0, 2), (1, 3, 0, 2))
    """
    words = re.findall(r"[^\s,;、\[\]()]+", unicodedata.normalize("NFKC", text))
    words = list(words[0]) if len(words) == 1 and len(words[0]) < 10 else words
    if not SIZE.low <= len(words) <= SIZE.high:
        why = msg("Give the rows of 1 to {most} queens, with commas between them.", most=SIZE.high)
        raise InputError(START.name, why)
    for word in words:
        if not word.isdecimal() or not 1 <= int(word) <= len(words):
            why = msg("With {size} queens, each row is from 1 to {size}, not “{text}”.")
            raise InputError(START.name, why.using(size=len(words), text=excerpt(word)))
    return tuple(int(word) - 1 for word in words)


def attacking_pairs(rows: Rows) -> Iterator[tuple[int, int]]:
    """The columns of each two queens on one line, even with another queen between them."""
    for right, row in enumerate(rows):
        for left in range(right):
            if abs(rows[left] - row) in (0, right - left):
                yield left, right


class Queens(LocalProblem[Rows]):
    """Move queens within their columns until no two attack each other."""

    kind, title, position = "queens", msg("Queens"), 1
    options = (SIZE, START)
    must_fit: ClassVar = {"size": ("start",), "start": ("size",)}
    direction, value_name, best_possible = -1, msg("attacks"), 0
    reading_note = msg(
        "Each square says how many there would be if its column's queen moved there."
    )
    success = msg("**Solved**: no queen attacks another.")
    caveat = msg("That does not show whether there is a solution.")
    examples = (
        Example(
            msg("Seventeen attacks"),
            msg("Each square says how many attacks a move there would leave."),
            {"start": "5,6,7,4,5,6,7,6"},
        ),
        Example(
            msg("A thousand climbs"),
            msg("From a random start, hill climbing is usually stuck."),
            {"trials": "1000"},
        ),
        Example(
            msg("Annealing"),
            msg("A bad move is often taken while it is hot, and rarely once it is cold."),
            {"algorithm": "annealing"},
        ),
    )

    def __init__(self, size: int | None = None, start: str | None = None) -> None:
        self.start = read_rows(start) if start else None
        self.size: int = size or (len(self.start) if self.start else SIZE.default)
        if self.start and len(self.start) != self.size:
            why = msg("The start has {count} queens, but the size is {size}.", size=self.size)
            raise InputError(START.name, why.using(count=len(self.start)))

    def settings(self) -> dict[str, object]:
        return {SIZE.name: self.size, START.name: self.start and self.spell(self.start)}

    def random_state(self, dice: Dice) -> Rows:
        return tuple(dice.roll(0, self.size - 1) for _ in range(self.size))

    def _lines(self, rows: Rows) -> tuple[list[int], list[int], list[int]]:
        """How many queens are on each row, on each rising diagonal and on each falling one."""
        across, rising, falling = ([0] * 2 * self.size for _ in range(3))
        for column, row in enumerate(rows):
            across[row] += 1
            rising[row + column] += 1
            falling[row - column] += 1
        return across, rising, falling

    def value(self, state: Rows) -> int:
        return sum(n * (n - 1) for line in self._lines(state) for n in line if n > 1) // 2

    def neighbours(self, state: Rows) -> list[Neighbour]:
        (across, rising, falling), attacks, found = self._lines(state), self.value(state), []
        for column, own in enumerate(state):
            # The queen is on each of its three lines, and does not attack itself.
            rest = attacks - (across[own] + rising[own + column] + falling[own - column] - 3)
            for row in range(self.size):
                if row != own:
                    new = across[row] + rising[row + column] + falling[row - column]
                    found.append(Neighbour(self.move_to(column, row), rest + new))
        return found

    def random_neighbour(self, state: Rows, dice: Dice) -> Neighbour:
        column = dice.roll(0, self.size - 1)
        move = self.move_to(column, (state[column] + dice.roll(1, self.size - 1)) % self.size)
        return Neighbour(move, self.value(self.after(state, move)))

    def move_to(self, column: int, row: int) -> Move:
        return column * self.size + row

    def square(self, move: Move) -> tuple[int, int]:
        """The column and the row that a move goes to."""
        return divmod(move, self.size)

    def after(self, state: Rows, move: Move) -> Rows:
        column, row = self.square(move)
        return (*state[:column], row, *state[column + 1 :])

    def describe(self, value: Value) -> Message:
        return counted("{n:,} attack", "{n:,} attacks", int(value))

    def describe_move(self, state: Rows, move: Move) -> Message:
        column, row = self.square(move)
        return msg("queen {column} to row {row}", column=column + 1, row=row + 1)

    def spell(self, state: Rows) -> str:
        return ",".join(str(row + 1) for row in state)
