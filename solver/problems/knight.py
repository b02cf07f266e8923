"""The knight's tour: visit every square of a board once."""

import re
import unicodedata
from string import ascii_lowercase
from typing import ClassVar

from solver.errors import InputError
from solver.family import Example
from solver.options import Choice, Text, Whole
from solver.problem import Path, Problem, Soundness
from solver.text.messages import Message, counted, excerpt, msg

Tour = bytes
"""The squares visited so far, in order. a1 is 0, b1 is 1, and so on up the board."""

LEAPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
"""Each leap as (files to the right, ranks up), in clockwise order."""
_VISIT_NUMBER = re.compile(r"\(?(?:\bvisit ?[0-9]{1,3}|\b[0-9]{1,3} ?番目)\)?", re.IGNORECASE)
"""What a label adds to a square's name, in either language."""


class Knight(Problem[Tour]):
    """The knight visits every square once, and may end anywhere. An action is a square."""

    kind, title, position = "knight", msg("Knight"), 6
    default_algorithm = "dfs"
    equal_costs = is_tree = solutions_cost_alike = True
    soundness = Soundness(admissible=True, consistent=True)
    examples = (
        Example(
            msg("Warnsdorff's rule"),
            msg("Go to the square with the fewest onward moves."),
            {"size": "8"},
        ),
        Example(
            msg("Plain backtracking"),
            msg("With no rule, even a small board is full of dead ends."),
            {"size": "5", "strategy": "plain"},
        ),
        Example(
            msg("The wrong colour"),
            msg("Counting squares proves that there is no tour, with no search."),
            {"size": "7", "start": "b1"},
        ),
    )
    must_fit: ClassVar = {"size": ("start",)}
    options = (
        Whole("size", msg("Size"), msg("Squares along each side."), 8, low=1, high=16),
        Text("start", msg("Start"), msg("The first square; a1 is at the bottom left."), "a1"),
        Choice(
            "strategy",
            msg("Strategy"),
            msg(
                "Warnsdorff's rule tries the square with the fewest onward moves first, and goes "
                "back as soon as a square is cut off. Plain does neither."
            ),
            "warnsdorff",
            choices={"warnsdorff": msg("Warnsdorff's rule"), "plain": msg("Plain")},
        ),
    )

    def __init__(self, size: int = 8, start: str = "a1", strategy: str = "warnsdorff") -> None:
        self.size, self.squares, self.strategy = size, size * size, strategy
        self.start = bytes([self._read_square(start)])
        self._leaps = [self._leaps_from(square) for square in range(self.squares)]

    def settings(self) -> dict[str, object]:
        return {"size": self.size, "start": self.name(self.start), "strategy": self.strategy}

    def exits(self, square: int, state: Tour) -> bytes:
        """The unvisited squares that are one leap from a square."""
        return self._leaps[square].translate(None, state)

    def moves(self, state: Tour) -> list[tuple[Tour, int]]:
        onward = list(self.exits(state[-1], state))
        if self.strategy == "warnsdorff":
            if self.stranded(state):
                return []
            onward.sort(key=lambda square: len(self.exits(square, state)))
        return [(b"%b%c" % (state, square), 1) for square in onward]

    def stranded(self, state: Tour) -> list[int]:
        """The squares that make a tour impossible. A square with no way out has to come last.

        Warnsdorff's rule alone goes wrong early from some squares of the 7×7 board, and then
        backs up for very long.
        """
        if self.strategy != "warnsdorff":
            return []
        behind, last = state[:-1], []
        ends_dark = self.is_dark(state[0]) == (self.squares % 2 == 1)
        for square in bytes(range(self.squares)).translate(None, state):
            if (links := len(self.exits(square, behind))) < 2:
                if not links or self.is_dark(square) != ends_dark:
                    return [square]
                last.append(square)
        return last[:2] if len(last) > 1 else []

    def is_goal(self, state: Tour) -> bool:
        return len(state) == self.squares

    def estimate(self, state: Tour) -> int:
        return self.squares - len(state)

    def at_least_states(self) -> int:
        # From any square that has a tour, a board above 6×6 has more tours than this.
        return 500_000 if self.size > 6 and not self.obstacle() else 1

    def is_dark(self, square: int) -> bool:
        return sum(divmod(square, self.size)) % 2 == 0

    def obstacle(self) -> Message | None:
        if self.size % 2 == 0 or self.is_dark(self.start[0]):
            return None
        return msg(
            "Every move changes colour. With {more} squares of the corners' colour and "
            "{fewer} of the other, a tour must start on the corners' colour, and {start} has "
            "the other.",
            more=self.squares // 2 + 1,
            fewer=self.squares // 2,
            start=self.name(self.start),
        )

    def dead_end(self, state: Tour) -> Message | None:
        if self.is_goal(state):
            return None
        if self.exits(state[-1], state):
            return self._why_stranded(state)
        return counted(
            "**Dead end:** the knight cannot move from {square}, and {n} square is still "
            "unvisited.",
            "**Dead end:** the knight cannot move from {square}, and {n} squares are still "
            "unvisited.",
            self.estimate(state),
            square=self.name(state),
        )

    def describe_solution(self, path: Path) -> Message:
        return msg("**Solved:** the knight visits every square exactly once.")

    def square_name(self, square: int) -> str:
        rank, file = divmod(square, self.size)
        return f"{ascii_lowercase[file]}{rank + 1}"

    def name(self, state: Tour) -> str:
        return self.square_name(state[-1])

    def label(self, state: Tour) -> str:
        return str(msg("{square} (visit {n})", square=self.name(state), n=len(state)))

    def untranslated(self, text: str) -> str:
        return _VISIT_NUMBER.sub(" ", text)

    def states_with_every_name(self) -> list[Tour]:
        return [bytes([square]) for square in range(self.squares)]

    def _why_stranded(self, state: Tour) -> Message | None:
        match self.stranded(state):
            case [first, second]:
                why = msg("**Dead end:** {square} and {other} would both have to come last.")
                why = why.using(other=self.square_name(second))
            case [first] if self.exits(first, state[:-1]):
                why = msg(
                    "**Dead end:** {square} would have to come last, but is the wrong colour."
                )
            case [first]:
                why = msg("**Dead end:** {square} can no longer be reached.")
            case _:
                return None
        return why.using(square=self.square_name(first))

    def _leaps_from(self, square: int) -> bytes:
        size, (rank, file) = self.size, divmod(square, self.size)
        around = [(rank + up, file + right) for right, up in LEAPS]
        if self.strategy == "warnsdorff":
            # Of squares with equally few exits, the one farthest from the centre goes first.
            around.sort(key=lambda at: -sum((2 * line + 1 - size) ** 2 for line in at))
        return bytes(r * size + f for r, f in around if 0 <= r < size and 0 <= f < size)

    def _read_square(self, text: str) -> int:
        plain = unicodedata.normalize("NFKC", text).strip().lower()
        if found := re.fullmatch(r"([a-z])[\s,-]*([0-9]{1,2})", plain):
            file, rank = ascii_lowercase.index(found[1]), int(found[2]) - 1
            if file < self.size and 0 <= rank < self.size:
                return rank * self.size + file
        why = msg("“{text}” is not a square of this board, which runs from a1 to {last}.")
        last = self.square_name(self.squares - 1)
        raise InputError("start", why.using(text=excerpt(text), last=last))
