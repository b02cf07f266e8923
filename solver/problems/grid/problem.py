"""Finding a way across a grid of floor, walls and costly cells."""

import math
import re
import unicodedata
from array import array
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from solver.errors import InputError
from solver.family import Example
from solver.formats.files import ENCODING, FILE, SHEET, STORED, refuse_without_a_file, source_given
from solver.formats.grids.grid import FLOOR, GOAL, MAX_SIDE, NOT_BINARY, START, WALL, WALL_DIGIT
from solver.formats.grids.grid_file import GridReading, read_grid_file
from solver.formats.reading import Source, blaming
from solver.formats.store import current_store
from solver.options import Choice, Number, OptionName, Text, Whole, spell
from solver.problem import Problem, Soundness, example_option, heuristic_option
from solver.problems.grid.maps import maze, random_map
from solver.text.messages import excerpt, listed, msg

Cell = int
"""y × width + x."""

STRAIGHT = 10**9
DIAGONAL = math.isqrt(2 * STRAIGHT**2) + 1
"""√2, rounded up once. Estimates use this same number or round down, so they stay consistent."""

DIRECTIONS = {
    (0, -1): "up",
    (-1, 0): "left",
    (1, 0): "right",
    (0, 1): "down",
    (-1, -1): "up-left",
    (1, -1): "up-right",
    (-1, 1): "down-left",
    (1, 1): "down-right",
}
MAX_TEXT_LENGTH = 60_000
NEAR_THE_GOAL = 2000

_ENTRY_COSTS = bytes.maketrans(
    f"{WALL}{FLOOR}{START}{GOAL}123456789".encode(), bytes([0, 1, 1, 1, *range(1, 10)])
)
_COORDINATES = re.compile(r"[(\[]?\s*(-?[0-9]{1,9})\s*[,;、\s]\s*(-?[0-9]{1,9})\s*[)\]]?")

EXAMPLES = (
    Example(
        msg("Round the wall"),
        msg("A* with four moves, so g, h and f are whole numbers."),
        {"example": "wall", "moves": "4"},
    ),
    Example(msg("The swamp"), msg("The straight way is not the cheapest."), {"example": "swamp"}),
    Example(
        msg("The trap"),
        msg("Greedy search walks into a dead end."),
        {"example": "trap", "algorithm": "greedy"},
    ),
    Example(
        msg("Maze"),
        msg("Depth-first search follows one passage at a time."),
        {"example": "maze", "algorithm": "dfs"},
    ),
    Example(
        msg("Random map"),
        msg("The frontier spreads as a wave over 512 × 512 cells."),
        {"example": "random", "size": "512", "algorithm": "ucs"},
    ),
)
EXAMPLE = example_option(msg("A built-in grid."), EXAMPLES)
SIZE = Whole(
    "size", msg("Size"), msg("The side of a maze or random map."), 31, low=4, high=MAX_SIDE
)
WALLS = Number(
    "walls", msg("Walls, %"), msg("A random map's share of walls, in percent."), 20, high=90
)
SEED = Whole("seed", msg("Seed"), msg("Picks the maze or random map."), 1, high=2**32 - 1)
_SEEDED = {"maze": (SIZE, SEED), "random": (SIZE, WALLS, SEED)}


def _choose_source(values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that say which grid it is, with their defaults filled in."""
    given = source_given(values)
    source = {given: values[given]} if given else {"example": "wall"}
    for option in _SEEDED.get(source.get("example", ""), ()):
        source[option.name] = values.get(option.name, option.default)
    for option in _SEEDED["random"]:
        if option.name in values and option.name not in source:
            taking = (name for name, used in _SEEDED.items() if option in used)
            examples = listed(OptionName(name, EXAMPLE.choices[name]) for name in taking)
            why = msg("{option} is only for these examples: {examples}.", examples=examples)
            raise InputError(option.name, why.using(option=option.named))
    return source


def _read_written(values: Mapping[str, Any]) -> GridReading | None:
    """The grid in a file or in text, if the options give either."""
    refuse_without_a_file(values, SHEET)
    wall, goal_given = values.get("wall"), "goal" in values
    if "file" in values:
        return read_grid_file(Source.named_by(values), wall, goal_given)
    if "text" in values:
        with blaming("text"):
            reading = read_grid_file(Source(values["text"]), wall, goal_given)
        reading.options.pop("moves", None)  # Pasting a maze must not change the menu beside it.
        return reading
    if wall is not None:
        raise InputError(WALL_DIGIT.name, NOT_BINARY)
    return None


def _made_rows(source: Mapping[str, Any]) -> Sequence[str]:
    match source:
        case {"stored": key}:
            return list(current_store().load("grid", key)["rows"])
        case {"example": "maze"}:
            return maze(source["size"], source["seed"])
        case {"example": "random"}:
            return random_map(source["size"], source["walls"], source["seed"])
    return files(__package__).joinpath("examples", f"{source['example']}.txt").read_text().split()


class GridProblem(Problem[Cell]):
    """A move costs what the cell it enters costs, times √2 on a diagonal. No corner is cut."""

    kind, title, position = "grid", msg("Grid"), 2
    scale = STRAIGHT
    examples = EXAMPLES
    must_fit: ClassVar = {"text": ("wall",)}
    shown_if_given = ("size", "walls", "seed", "wall")
    options = (
        EXAMPLE,
        Text(
            "text",
            msg("Grid text"),
            msg("Rows of . for floor, # for a wall, and 1 to 9 for the cost of entering."),
            longest=MAX_TEXT_LENGTH,
        ),
        FILE,
        ENCODING,
        SHEET,
        WALL_DIGIT,
        STORED,
        SIZE,
        WALLS,
        SEED,
        Text("start", msg("From"), msg("The start as x,y, from 0,0 at the top left."), longest=40),
        Text("goal", msg("To"), msg("The goal as x,y."), longest=40),
        Choice(
            "moves",
            msg("Moves"),
            msg("4 for straight moves only, or 8 with diagonals."),
            "8",
            choices={"4": msg("4"), "8": msg("8")},
        ),
        heuristic_option(
            msg("The estimate h. By default octile for 8 moves, and manhattan for 4."),
            None,
            {
                "octile": msg("Octile"),
                "manhattan": msg("Manhattan"),
                "euclidean": msg("Euclidean"),
                "zero": msg("Zero"),
            },
        ),
    )

    source: Mapping[str, Any] = {}
    """The options that name this grid, if any do."""

    def __init__(
        self,
        rows: Sequence[str],
        start: str | None = None,
        goal: str | None = None,
        moves: int | str = 8,
        heuristic: str | None = None,
    ) -> None:
        """`rows` are as `read_grid` gives them."""
        self.width, self.height, self.directions = len(rows[0]), len(rows), int(moves)
        self._cells = cells = "".join(rows)
        self.entry_costs = costs = cells.encode().translate(_ENTRY_COSTS)
        """The cost of entering each cell. A wall has 0."""
        self.nbytes = 100_000 + 32 * len(cells)
        first, last = len(cells) - len(cells.lstrip(WALL)), len(cells.rstrip(WALL)) - 1
        self.start = self._choose("start", start, cells.find(START), first)
        self.goal = self._choose("goal", goal, cells.find(GOAL), last)
        exits = self._find_exits()
        self._exits, self._steps = exits.tobytes(), self._tabulate_steps()
        self._has_costly_cells = bool(self.terrain.max() > 1)
        has_diagonals = bool(exits.max() >= 1 << 4)
        self.equal_costs = not has_diagonals and sum(n in costs for n in range(1, 10)) == 1
        self.heuristic_name = heuristic or ("octile" if self.directions == 8 else "manhattan")
        self._estimates = array("q", self._tabulate_estimates().tobytes())
        if self.heuristic_name != "manhattan" or not has_diagonals:
            self.soundness = Soundness(True, True)
        elif self._overestimates_near_the_goal():
            self.soundness = Soundness(False, False)

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        source, own = _choose_source(values), {"start", "goal", "moves", "heuristic"}
        asked = {name: values[name] for name in own & values.keys()}
        if reading := _read_written(values):
            problem = cls(reading.rows, **{**reading.options, **asked})
            problem.warnings = [*reading.notes, *problem.warnings]
            problem.understood = reading.summary if "file" in values else None
        else:
            problem = cls(_made_rows(source), **asked)
        problem.source = source
        return problem

    def settings(self) -> dict[str, object]:
        return {
            "example": None,
            **self.source,
            "start": self.name(self.start),
            "goal": self.name(self.goal),
            "moves": self.directions,
            "heuristic": self.heuristic_name,
        }

    def moves(self, state: Cell) -> list[tuple[Cell, int]]:
        steps = self._steps[self._exits[state]]
        if self._has_costly_cells:
            return [(state + by, cost * self.entry_costs[state + by]) for by, cost in steps]
        return [(state + by, cost) for by, cost in steps]

    def moves_into(self, state: Cell) -> list[tuple[Cell, int]]:
        entry = self.entry_costs[state]
        return [(state + by, cost * entry) for by, cost in self._steps[self._exits[state]]]

    def is_goal(self, state: Cell) -> bool:
        return state == self.goal

    def estimate(self, state: Cell) -> int:
        return self._estimates[state]

    def goals(self) -> Sequence[Cell]:
        return (self.goal,)

    def all_states(self) -> Sequence[Cell]:
        return self.open_cells

    def place(self, state: Cell) -> tuple[int, int]:
        return state % self.width, state // self.width

    def name(self, state: Cell) -> str:
        return "{},{}".format(*self.place(state))

    def action(self, before: Cell, after: Cell) -> str:
        (x, y), (a, b) = self.place(before), self.place(after)
        return DIRECTIONS.get((a - x, b - y)) or self.name(after)

    def show(self, units: int | Decimal) -> str:
        text = super().show(units)
        return spell(round(Decimal(text), 2)) if "." in text else text

    @property
    def terrain(self) -> NDArray[np.uint8]:
        """`entry_costs` by row and column."""
        return np.frombuffer(self.entry_costs, np.uint8).reshape(self.height, self.width)

    def typed(self) -> str:
        """The grid as text. An end that is not on plain floor is given on a line below it."""
        cells, below = self._cells.replace(START, FLOOR).replace(GOAL, FLOOR), []
        for end, cell, mark in (("start", self.start, START), ("goal", self.goal, GOAL)):
            if cells[cell] == FLOOR:
                cells = cells[:cell] + mark + cells[cell + 1 :]
            else:
                below.append(f"{end} = {self.name(cell)}")
        rows = [cells[at : at + self.width] for at in range(0, len(cells), self.width)]
        return "\n".join([*rows, *below])

    @property
    def text_to_edit(self) -> str | None:
        return self.typed() if len(self._cells) + self.height <= MAX_TEXT_LENGTH // 4 else None

    @cached_property
    def open_cells(self) -> Sequence[Cell]:
        return array("q", np.flatnonzero(self.terrain).astype(np.int64).tobytes())

    def _choose(self, option: str, text: str | None, marked: Cell, otherwise: Cell) -> Cell:
        if text is None:
            return marked if marked >= 0 else otherwise
        typed = _COORDINATES.fullmatch(unicodedata.normalize("NFKC", text).strip())
        if not typed:
            why = msg("Write a cell as x,y, such as 3,0, not “{text}”.", text=excerpt(text))
            raise InputError(option, why)
        x, y = map(int, typed.groups())
        if not (0 <= x < self.width and 0 <= y < self.height):
            why = msg("{x},{y} is outside the grid, which runs from 0,0 to {last}.", x=x, y=y)
            raise InputError(option, why.using(last=self.name(len(self._cells) - 1)))
        if not self.terrain[y, x]:
            raise InputError(option, msg("{x},{y} is a wall.", x=x, y=y))
        return y * self.width + x

    def _find_exits(self) -> NDArray[np.uint8]:
        """For each cell, one bit for each direction that is open."""
        padded = np.pad(self.terrain > 0, 1)

        def is_open(dx: int, dy: int) -> NDArray[np.bool_]:
            return padded[1 + dy : 1 + dy + self.height, 1 + dx : 1 + dx + self.width]

        exits = np.zeros(self.terrain.shape, np.uint8)
        for bit, (dx, dy) in enumerate(list(DIRECTIONS)[: self.directions]):
            clear = is_open(0, 0) & is_open(dx, 0) & is_open(0, dy) & is_open(dx, dy)
            exits |= clear.astype(np.uint8) << bit
        return exits

    def _tabulate_steps(self) -> list[list[tuple[int, int]]]:
        """For each set of exits, how far each move shifts a cell's number, and its length."""
        steps = [
            (dy * self.width + dx, DIAGONAL if dx and dy else STRAIGHT) for dx, dy in DIRECTIONS
        ]
        return [[s for bit, s in enumerate(steps) if exits >> bit & 1] for exits in range(256)]

    def _tabulate_estimates(self) -> NDArray[np.int64]:
        x, y = self.place(self.goal)
        dx = abs(np.arange(self.width, dtype=np.int64) - x)
        dy = abs(np.arange(self.height, dtype=np.int64) - y)[:, None]
        match self.heuristic_name:
            case "manhattan":
                h = (dx + dy) * STRAIGHT
            case "octile":
                h = abs(dx - dy) * STRAIGHT + np.minimum(dx, dy) * DIAGONAL
            case "euclidean":
                h = np.sqrt(dx**2 + dy**2) * STRAIGHT
            case _:
                h = np.zeros(self.terrain.shape)
        return np.asarray(h, np.int64)

    def _overestimates_near_the_goal(self) -> bool:
        """Whether h is too high somewhere near the goal. If so, no full audit is needed."""
        found, seen = [(self.goal, 0)], {self.goal}
        for cell, onward in found:
            for before, cost in self.moves_into(cell):
                if self.estimate(before) > cost + onward:
                    return True
                if before not in seen and len(seen) < NEAR_THE_GOAL:
                    seen.add(before)
                    found.append((before, cost + onward))
        return False
