"""Sudoku: givens, guesses and forced cells, with the dead end and what backing up erased."""

from itertools import pairwise
from typing import NamedTuple

from searchscope.scenes.backtracking import SIDE, BacktrackingScene
from searchscope.scenes.base import Focus, LegendEntry, Picture
from solver.formats.puzzles.sudoku import UNITS
from solver.problems.sudoku import Grid, Sudoku
from solver.problems.sudoku.needs import NEEDS, needs_of, ways_to_meet
from solver.problems.sudoku.problem import cell_name, filled, short_cell_name, unit_name
from solver.text.messages import Message, counted, msg

CELL = SIDE // 9
_SYMBOLS = "problems/sudoku/symbols.html"


class Cell(NamedTuple):
    x: int
    y: int
    digit: int
    role: str
    """`given`, `guess`, `forced` or `empty`."""
    fresh: bool
    """Whether the latest move filled it."""
    undone: int
    """The digit that backing up has just erased, or 0."""
    blocked: bool
    """Whether it is a place where the dead end's missing digit cannot go."""
    candidates: tuple[str, str, str]
    """Its pencil marks, with the x and the y of each."""


def _corner(cell: int) -> tuple[int, int]:
    return cell % 9 * CELL, cell // 9 * CELL


def _pencil(digits: list[int]) -> tuple[str, str, str]:
    xs = " ".join(str(11 + (digit - 1) % 3 * 15) for digit in digits)
    ys = " ".join(str(16 + (digit - 1) // 3 * 15) for digit in digits)
    return "".join(map(str, digits)), xs, ys


class SudokuScene(BacktrackingScene):
    kind = "sudoku"
    problem: Sudoku
    shows_frontier = False
    own_legend = (
        LegendEntry("given", msg("given"), _SYMBOLS),
        LegendEntry("guess", msg("guess"), _SYMBOLS),
        LegendEntry("forced", msg("forced"), _SYMBOLS),
        LegendEntry("fresh", msg("just filled"), _SYMBOLS),
        LegendEntry("undone", msg("undone"), _SYMBOLS),
        LegendEntry("candidates", msg("candidates"), _SYMBOLS),
    )

    def draw(self, focus: Focus) -> Picture:
        cells, values = self._cells(focus), self.notes(focus)
        if undone := sum(bool(cell.undone) for cell in cells):
            erased = counted("**Undone:** {n} cell.", "**Undone:** {n} cells.", undone)
            values["undone"] = erased
        if need := self.problem.unmet(focus.state):
            (left, top), (right, bottom) = (_corner(need.placements[i][0]) for i in (0, -1))
            values["fault"] = (left, top, right - left + CELL, bottom - top + CELL)
        count = 81 - focus.state.cells.count(0)
        values["progress"] = msg("{filled} of 81 cells filled", filled=count)
        values |= {"cells": cells, "filled": count, "forks_title": msg("Latest guesses")}
        return Picture("scenes/backtracking.html", values, svg="problems/sudoku/scene.html")

    def poster(self) -> Picture:
        cells = self._cells(Focus([self.problem.start]))
        return Picture("problems/sudoku/poster.html", {"cells": cells})

    def describe_fork(self, state: Grid, successors: list[Grid]) -> tuple[str, list[str]]:
        cells = [filled(state, after)[0] for after in successors]
        digits = [str(after.cells[cell]) for after, cell in zip(successors, cells, strict=True)]
        if len(set(cells)) == 1:
            return str(short_cell_name(cells[0])), digits
        unit = next(unit for unit, members in enumerate(UNITS) if set(cells) <= set(members))
        place = msg("{digit} in {unit}", digit=digits[0], unit=unit_name(unit))
        return str(place), [str(short_cell_name(cell)) for cell in cells]

    def move_label(self, before: Grid, after: Grid) -> str:
        if after.forced:
            return str(counted("{n} forced cell", "{n} forced cells", after.forced))
        return self.problem.label(after)

    def tell_move(self, before: Grid, after: Grid) -> Message:
        if after.forced:
            return counted("fill **{n} forced cell**", "fill **{n} forced cells**", after.forced)
        [cell] = filled(before, after)
        return msg("write **{digit}** in {cell}", digit=after.cells[cell], cell=cell_name(cell))

    def _roles(self, focus: Focus) -> list[str]:
        roles = ["given" if digit else "empty" for digit in self.problem.start.cells]
        for before, after in pairwise(focus.trail):
            guessed = not after.forced and len(self.problem.moves(before)) > 1
            for cell in filled(before, after):
                roles[cell] = "guess" if guessed else "forced"
        return roles

    def _cells(self, focus: Focus) -> list[Cell]:
        state, parent = focus.state, focus.trail[-2:][0]
        left, need = self.abandoned(focus), self.problem.unmet(state)
        fresh, undone = filled(parent, state), filled(parent, left) if left else []
        blocked = {cell for cell, _ in need.placements} if need else set()
        needs = needs_of(state.cells)
        return [
            Cell(
                *_corner(cell),
                state.cells[cell],
                role,
                cell in fresh,
                left.cells[cell] if left and cell in undone else 0,
                cell in blocked and role == "empty",
                _pencil([digit for _, digit in ways_to_meet(NEEDS[cell], needs)]),
            )
            for cell, role in enumerate(self._roles(focus))
        ]
