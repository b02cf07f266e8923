"""The sliding puzzle: the 8-puzzle and its relatives."""

import math
import random
import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from operator import getitem
from typing import Any, ClassVar, Self

from solver.errors import InputError
from solver.family import Example, Preparation
from solver.formats.puzzles.board import MAX_CELLS, read_board
from solver.formats.puzzles.board_file import read_board_file
from solver.options import Text, Whole
from solver.problem import Problem, Soundness, heuristic_option
from solver.problems.from_file import FILE_OPTIONS, build_puzzle
from solver.problems.puzzle.linear_conflict import LinearConflict
from solver.problems.puzzle.patterns import Patterns
from solver.problems.puzzle.ranking import MAX_RANKED, DepthTable, depth_table
from solver.text.messages import Message, excerpt, msg

Board = bytes
"""The tiles in reading order, with 0 for the blank."""

_SWAP_WITH_BLANK = [
    bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(MAX_CELLS)
]


class Puzzle(Problem[Board]):
    """The blank moves up, left, right, down, in that order. An action is the blank's direction."""

    kind, title, position = "puzzle", msg("Puzzle"), 3
    equal_costs = True
    soundness = Soundness(admissible=True, consistent=True)
    examples = (
        Example(msg("Six moves"), msg("A* walks straight to the goal."), {"start": "152483760"}),
        Example(
            msg("31 moves"),
            msg("No board is harder. Try it breadth-first as well."),
            {"start": "867254301"},
        ),
        Example(
            msg("Unsolvable"),
            msg("Swap two tiles, and no moves can reach the goal."),
            {"start": "123456870"},
        ),
        Example(
            msg("The 15-puzzle"),
            msg("IDA* with pattern databases proves that 57 moves are the fewest."),
            {
                "start": "14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3",
                "goal": "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                "algorithm": "idastar",
                "heuristic": "patterns",
            },
        ),
    )
    preparation = Preparation(
        msg("Pattern tables"),
        msg("Building the pattern tables. They are kept, so this happens only once."),
        msg("Building the pattern tables, once"),
        msg("The pattern tables were removed while in use. Try again."),
        {"heuristic": "manhattan"},
    )
    must_fit: ClassVar = {"start": ("goal", "width"), "width": ("goal",)}
    options = (
        Text(
            "start", msg("Start"), msg("The tiles in reading order; 0 is the blank."), "152483760"
        ),
        Text("goal", msg("Goal"), msg("The board to reach. By default, the tiles in order.")),
        Whole("width", msg("Width"), msg("Columns, if the board is not square."), low=2, high=12),
        heuristic_option(
            msg("The estimate h of the moves still needed."),
            "manhattan",
            {
                "manhattan": msg("Manhattan"),
                "misplaced": msg("Misplaced tiles"),
                "linear-conflict": msg("Linear conflict"),
                "patterns": msg("Pattern databases"),
                "zero": msg("Zero"),
            },
        ),
        *FILE_OPTIONS,
    )

    def __init__(
        self,
        start: str = "152483760",
        goal: str | None = None,
        width: int | None = None,
        heuristic: str = "manhattan",
    ) -> None:
        self.start, typed_width = read_board(start, "start")
        cells = len(self.start)
        self.width = _choose_width(cells, width or typed_width)
        self.height = cells // self.width
        in_order = bytes([*range(1, cells), 0])
        self.goal, goal_width = read_board(goal, "goal") if goal else (in_order, None)
        if len(self.goal) != cells:
            why = msg("The goal has {goal} cells, but the start has {start}.", start=cells)
            raise InputError("goal", why.using(goal=len(self.goal)))
        if goal_width not in (None, self.width):
            why = msg("The goal has rows of {goal}, but the start has rows of {start}.")
            raise InputError("goal", why.using(goal=goal_width, start=self.width))
        self.heuristic_name = heuristic
        conflicts = heuristic == "linear-conflict"
        self._conflicts = LinearConflict(self.goal, self.width) if conflicts else None
        self.patterns = Patterns(self.goal, self.width) if heuristic == "patterns" else None
        if self.patterns:
            self.soundness = Soundness(admissible=True, consistent=False)
        self.neighbours = [self._neighbours(cell) for cell in range(cells)]
        self._shares = [[self._share(tile, cell) for tile in range(cells)] for cell in range(cells)]

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        return build_puzzle(cls, values, read_board_file)

    def settings(self) -> dict[str, object]:
        boards = {"start": self.name(self.start), "goal": self.name(self.goal)}
        return {**boards, "width": self.width, "heuristic": self.heuristic_name}

    def moves(self, state: Board) -> list[tuple[Board, int]]:
        beside_blank = self.neighbours[state.index(0)]
        return [(state.translate(_SWAP_WITH_BLANK[state[cell]]), 1) for cell in beside_blank]

    def is_goal(self, state: Board) -> bool:
        return state == self.goal

    def goals(self) -> Sequence[Board]:
        return (self.goal,)

    def estimate(self, state: Board) -> int:
        if self.patterns:
            return self.patterns.estimate(state)
        h: int = sum(map(getitem, self._shares, state))
        return h + 2 * len(self._conflicts.detours(state)) if self._conflicts else h

    def prepare(self) -> None:
        if self.patterns:
            self.patterns.tables()

    def is_prepared(self) -> bool:
        return not self.patterns or self.patterns.is_ready()

    def stronger_search(self) -> Example | None:
        if len(self.goal) <= MAX_RANKED:
            return None
        return Example(
            msg("Try IDA* with pattern databases"),
            msg("IDA* with pattern databases can solve far harder boards."),
            {"algorithm": "idastar", "heuristic": "patterns"},
        )

    def known_costs(self) -> Mapping[Board, int] | None:
        return depth_table(self.goal, self.width, self) if len(self.goal) <= MAX_RANKED else None

    def packed_depths(self) -> DepthTable | None:
        return depth_table(self.start, self.width, self) if self.as_shipped else None

    def at_least_states(self) -> int:
        return math.factorial(len(self.start)) // 2

    def shares(self, state: Board) -> list[int]:
        """What the tile in each cell adds to h. With patterns, only whole groups have a share."""
        detours = self._conflicts.detours(state) if self._conflicts else []
        return [
            self._shares[cell][tile] + 2 * detours.count(tile) for cell, tile in enumerate(state)
        ]

    def name(self, state: Board) -> str:
        return ("," if len(state) > 9 else "").join(map(str, state))

    def as_typed(self, state: Board) -> str:
        """A board as the `start` option takes it, in rows unless it is square."""
        if self.width == self.height:
            return self.name(state)
        between = "," if len(state) > 9 else ""
        rows = (state[first : first + self.width] for first in range(0, len(state), self.width))
        return "/".join(between.join(map(str, row)) for row in rows)

    def options_to_start_at(self, state: Board) -> Mapping[str, str]:
        return {"start": self.as_typed(state)}

    def label(self, state: Board) -> str:
        tiles = [str(tile or "_") for tile in state]
        between, rows = (" ", " / ") if len(state) > 9 else ("", " ")
        starts = range(0, len(state), self.width)
        return rows.join(between.join(tiles[i : i + self.width]) for i in starts)

    def read_state_names(self, text: str) -> list[str]:
        cells = len(self.start)
        text = re.sub(r"(?<![\w#])#[0-9]+|\b(then|and|to)\b", " ", text)
        words = re.findall(r"[^\W_]+|_" if cells > 9 else r"\w", text)
        tiles, names = ["0" if word == "_" else word for word in words], []
        for first in range(0, len(tiles), cells):
            board = tiles[first : first + cells]
            names.append(("," if cells > 9 else "").join(board))
            if sorted(board) != sorted(map(str, range(cells))):
                why = msg(
                    "Board {n:,}, “{name}”, does not have each of the tiles 0 to {last} once."
                )
                named = why.using(n=len(names), name=excerpt(names[-1]), last=cells - 1)
                raise InputError("answer", named)
        return names

    def action(self, before: Board, after: Board) -> str:
        directions = {-self.width: "up", -1: "left", 1: "right", self.width: "down"}
        return directions.get(after.index(0) - before.index(0)) or self.name(after)

    def inversions(self, state: Board) -> int:
        """How many pairs of tiles are out of order, reading row by row."""
        return sum(first > second for first, second in combinations(filter(None, state), 2))

    def parity(self, state: Board) -> int:
        """The invariant that no move changes. On an even width, it includes the blank's row."""
        blank_row = 0 if self.width % 2 else state.index(0) // self.width
        return (self.inversions(state) + blank_row) % 2

    def obstacle(self) -> Message | None:
        if self.parity(self.start) == self.parity(self.goal):
            return None
        if self.width % 2:
            why = msg(
                "The parity (odd or even) is wrong. Count the pairs of tiles out of order: "
                "{start} at the start, {goal} at the goal. A move only changes that count by an "
                "even amount."
            )
            return why.using(start=self.inversions(self.start), goal=self.inversions(self.goal))
        start, goal = (
            self.inversions(board) + board.index(0) // self.width + 1
            for board in (self.start, self.goal)
        )
        why = msg(
            "The parity (odd or even) is wrong. Add the blank's row to the pairs of tiles out "
            "of order: {start} at the start, {goal} at the goal. A move only changes that sum "
            "by an even amount."
        )
        return why.using(start=start, goal=goal)

    def shuffled(self, rng: random.Random) -> Board:
        """A random solvable board: any one up to 3×3, and a short walk from the goal beyond."""
        board = self.goal
        if len(board) <= 9:
            while board == self.goal or self.parity(board) != self.parity(self.goal):
                board = bytes(rng.sample(self.goal, len(board)))
            return board
        walk = [board]
        for _ in range(30):
            walk.append(rng.choice([b for b, _ in self.moves(walk[-1]) if b not in walk[-2:]]))
        return walk[-1]

    def _neighbours(self, cell: int) -> list[int]:
        row, column = divmod(cell, self.width)
        around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [
            r * self.width + c for r, c in around if 0 <= r < self.height and 0 <= c < self.width
        ]

    def _share(self, tile: int, cell: int) -> int:
        home = self.goal.index(tile)
        if tile == 0 or cell == home or self.heuristic_name in ("zero", "patterns"):
            return 0
        if self.heuristic_name == "misplaced":
            return 1
        width = self.width
        return abs(cell // width - home // width) + abs(cell % width - home % width)


def _choose_width(cells: int, width: int | None) -> int:
    if width is None:
        if math.isqrt(cells) ** 2 != cells:
            why = msg("{cells} cells do not make a square. Check the tiles, or give a width.")
            raise InputError("start", why.using(cells=cells))
        return math.isqrt(cells)
    if cells % width or cells // width < 2:
        why = msg("{cells} cells do not make two or more rows of {width}.", cells=cells)
        raise InputError("width", why.using(width=width))
    return width
