"""Sudoku (Number Place), by guessing and backing up."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from solver.errors import InputError
from solver.family import Example
from solver.formats.puzzles.sudoku import UNITS, read_sudoku, write_sudoku
from solver.formats.puzzles.sudoku_file import read_sudoku_file
from solver.options import Choice, Text
from solver.problem import FILLERS, Path, Problem, Soundness
from solver.problems.from_file import FILE_OPTIONS, build_puzzle
from solver.problems.sudoku.needs import LEFT_BY, NEEDS, Need, needs_of, tightest, ways_to_meet
from solver.text.messages import Message, counted, excerpt, msg

# From Peter Norvig's "hardest" set, and the first grid of Project Euler's problem 96.
HARD = "85...24..72......9..4.........1.7..23.5...9...4...........8..7..17..........36.4."
EASY = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."

_ANSWER_WORD = re.compile(r"r[1-9]c[1-9] ?= ?[1-9]|givens|[0-9.]{81}|\+[0-9]+|[^\W_]+")
_PLACEMENT = re.compile(r"r([1-9])c([1-9])=([1-9])")
# A student may copy a label from a page in either language.
_CELL_IN_WORDS = re.compile(r"row ?([1-9])[ ,]*col(?:umn|\.)? ?([1-9])|([1-9]) ?行 ?([1-9]) ?列")
_FORCED_IN_WORDS = re.compile(r"\b[0-9]{1,2} ?(?:forced|マス確定)")
_START_IN_WORDS = re.compile(r"\bstart(?: grid)?\b|初期配置")
_AS_TEXT = bytes.maketrans(bytes(range(10)), b"0123456789")


class Grid(NamedTuple):
    cells: bytes
    """The digits in reading order, with 0 for an empty cell."""
    chosen: int | None = None
    """The cell that was last filled by choice."""
    forced: int = 0
    """How many cells have been forced since."""


def cell_name(cell: int) -> Message:
    return msg("row {row}, column {column}", row=cell // 9 + 1, column=cell % 9 + 1)


def short_cell_name(cell: int) -> Message:
    return msg("row {row} col {column}", row=cell // 9 + 1, column=cell % 9 + 1)


def unit_name(unit: int) -> Message:
    kind, number = divmod(unit, 9)
    return (msg("row {n}"), msg("column {n}"), msg("box {n}"))[kind].using(n=number + 1)


def filled(before: Grid, after: Grid) -> list[int]:
    """The cells that are empty in one grid and not in the other."""
    return [cell for cell in range(81) if after.cells[cell] and not before.cells[cell]]


class Sudoku(Problem[Grid]):
    """A move guesses one cell, or fills all that are forced. It costs the cells that it fills."""

    kind, title, position = "sudoku", msg("Sudoku"), 5
    default_algorithm = "dfs"
    is_tree = solutions_cost_alike = True
    soundness = Soundness(admissible=True, consistent=True)
    examples = (
        Example(
            msg("Guess and undo"),
            msg("A wrong guess leads to a dead end, and is undone."),
            {"start": HARD},
        ),
        Example(
            msg("Reading order"),
            msg("Plain backtracking is slow, even on a puzzle that needs no guess."),
            {"start": EASY, "strategy": "reading"},
        ),
        Example(
            msg("Is it unique?"),
            msg("Remove one given digit, and look for a second solution."),
            {"start": "." + HARD[1:], "solutions": "2"},
        ),
    )
    options = (
        Text(
            "start",
            msg("Puzzle"),
            msg("The 81 cells, as a line or a grid; 0 or . is an empty cell."),
            HARD,
            longest=2000,
        ),
        Choice(
            "strategy",
            msg("Strategy"),
            msg(
                "Which cell to fill next. Fewest candidates also fills the forced cells, where "
                "only one digit is possible."
            ),
            "fewest",
            choices={"fewest": msg("Fewest candidates"), "reading": msg("Reading order")},
        ),
        *FILE_OPTIONS,
    )

    def __init__(self, start: str = HARD, strategy: str = "fewest") -> None:
        self.start = Grid(read_sudoku(start, "start"))
        self.strategy = strategy
        self.equal_costs = strategy == "reading"
        _check_givens(self.start.cells)

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        return build_puzzle(cls, values, read_sudoku_file)

    def settings(self) -> dict[str, object]:
        return {"start": write_sudoku(self.start.cells), "strategy": self.strategy}

    def moves(self, state: Grid) -> list[tuple[Grid, int]]:
        cells = state.cells
        if 0 not in cells:
            return []
        needs = needs_of(cells)
        ways = ways_to_meet(self._next_need(cells, needs), needs)
        if len(ways) == 1 and self.strategy == "fewest":
            after = _fill_forced(state, needs)
            return [(after, after.forced)]
        return [
            (Grid(b"%b%c%b" % (cells[:cell], digit, cells[cell + 1 :]), cell), 1)
            for cell, digit in ways
        ]

    def is_goal(self, state: Grid) -> bool:
        return 0 not in state.cells

    def estimate(self, state: Grid) -> int:
        return state.cells.count(0)

    def unmet(self, state: Grid) -> Need | None:
        """The need that makes this grid a dead end, if it is one."""
        if self.is_goal(state):
            return None
        needs = needs_of(state.cells)
        need = self._next_need(state.cells, needs)
        return None if ways_to_meet(need, needs) else need

    def dead_end(self, state: Grid) -> Message | None:
        need = self.unmet(state)
        if need is None:
            return None
        cell, digit = need.placements[0]
        if need.unit is None:
            why = msg(
                "**Dead end:** no digit fits {cell}. Its row, column and box already have all nine."
            )
            return why.using(cell=cell_name(cell))
        why = msg("**Dead end:** {unit} has no place left for the digit {digit}.", digit=digit)
        return why.using(unit=unit_name(need.unit))

    def describe_solution(self, path: Path) -> Message:
        return counted(
            "**Solved:** the search filled {n} empty cell.",
            "**Solved:** the search filled all {n} empty cells.",
            path.cost,
        )

    def name(self, state: Grid) -> str:
        return state.cells.translate(_AS_TEXT).decode()

    def options_to_start_at(self, state: Grid) -> dict[str, str]:
        return {"start": self.name(state)}

    def label(self, state: Grid) -> str:
        choice = self.translated(_last_choice(state))
        if not state.forced:
            return choice
        return str(msg("{choice} ({n} forced)", choice=choice, n=state.forced))

    def translated(self, text: str) -> str:
        if text == "givens":
            return str(msg("start grid"))
        placements = [
            msg("{cell} = {digit}", cell=short_cell_name(9 * int(row) + int(col) - 10), digit=digit)
            for row, col, digit in _PLACEMENT.findall(text)
        ]
        return "; ".join(map(str, placements)) or text

    def untranslated(self, text: str) -> str:
        text = _START_IN_WORDS.sub(" givens ", _FORCED_IN_WORDS.sub(" ", text.lower()))
        return _CELL_IN_WORDS.sub(lambda at: f" r{at[1] or at[3]}c{at[2] or at[4]}", text).strip()

    def read_state_names(self, text: str) -> list[str]:
        names = []
        for word in _ANSWER_WORD.findall(text.lower()):
            if word.startswith("+") or word in FILLERS:
                continue
            if not ("=" in word or word == "givens" or re.fullmatch("[0-9.]{81}", word)):
                why = msg("“{name}” is neither 81 digits nor a choice such as “row 1 col 3 = 4”.")
                raise InputError("answer", why.using(name=excerpt(word)))
            names.append(word.replace(" ", "").replace(".", "0"))
        return names

    def answers_to(self, state: Grid, name: str) -> bool:
        return name in (_last_choice(state), self.name(state))

    def action(self, before: Grid, after: Grid) -> str:
        return " ".join(_placed(after, cell) for cell in filled(before, after))

    def _next_need(self, cells: bytes, needs: int) -> Need:
        return tightest(needs) if self.strategy == "fewest" else NEEDS[cells.index(0)]


def _placed(state: Grid, cell: int) -> str:
    """The shorthand of results and of answers, such as r1c4=3. A page puts it in words."""
    return f"r{cell // 9 + 1}c{cell % 9 + 1}={state.cells[cell]}"


def _last_choice(state: Grid) -> str:
    return "givens" if state.chosen is None else _placed(state, state.chosen)


def _fill_forced(state: Grid, needs: int) -> Grid:
    """Meet each need that has one way left, until there is a choice, a dead end or a solution."""
    cells, forced = bytearray(state.cells), 0
    while needs and len(ways := ways_to_meet(tightest(needs), needs)) == 1:
        cell, digit = ways[0]
        cells[cell] = digit
        needs &= LEFT_BY[cell][digit]
        forced += 1
    return Grid(bytes(cells), state.chosen, forced)


def _check_givens(cells: bytes) -> None:
    for unit, members in enumerate(UNITS):
        seen: dict[int, int] = {}
        for cell in members:
            if (digit := cells[cell]) and seen.setdefault(digit, cell) != cell:
                why = msg(
                    "The puzzle repeats the digit {digit} in {unit}: at {first} and at {second}.",
                    unit=unit_name(unit),
                    digit=digit,
                    first=cell_name(seen[digit]),
                    second=cell_name(cell),
                )
                raise InputError("start", why)
