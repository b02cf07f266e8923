"""The knight's tour: the numbered path, the leaps open to it, and what backing up erased."""

from functools import cached_property
from typing import NamedTuple

from searchscope.scenes.backtracking import SIDE, BacktrackingScene
from searchscope.scenes.base import Focus, LegendEntry, Picture, Statement
from solver.algorithms import Algorithm
from solver.problems.knight import Knight, Tour
from solver.text.messages import Message, counted, msg

_SYMBOLS = "problems/knight/symbols.html"


class Spot(NamedTuple):
    name: str
    x: float
    y: float
    number: int = 0


class KnightScene(BacktrackingScene):
    kind = "knight"
    problem: Knight
    own_legend = (
        LegendEntry("visit", msg("visit number"), _SYMBOLS),
        LegendEntry("exits", msg("onward moves"), _SYMBOLS),
        LegendEntry("undone", msg("undone"), _SYMBOLS),
        LegendEntry("dead-end", msg("dead end"), _SYMBOLS),
    )

    @cached_property
    def cell(self) -> float:
        return SIDE / self.problem.size

    @cached_property
    def radius(self) -> float:
        return round(min(self.cell * 0.33 + 1.5, 24), 1)

    @cached_property
    def squares(self) -> list[Spot]:
        return [self._spot(square) for square in range(self.problem.squares)]

    @cached_property
    def dark_squares(self) -> str:
        cell = self.cell
        return "".join(
            f"M{spot.x - cell / 2:.1f} {spot.y - cell / 2:.1f}h{cell:.1f}v{cell:.1f}h{-cell:.1f}z"
            for square, spot in enumerate(self.squares)
            if self.problem.is_dark(square)
        )

    def draw(self, focus: Focus) -> Picture:
        knight, tour, values = self.problem, focus.state, self.notes(focus)
        if left := self.abandoned(focus):
            kept = len(tour) - 1
            values["undone_line"] = self._line(left[kept - 1 :])
            values["undone_spots"] = [self._spot(square) for square in left[kept:]]
            undone = counted("**Undone:** {n} move.", "**Undone:** {n} moves.", len(left) - kept)
            values["undone"] = undone
        if values["dead_end"]:
            doomed = knight.stranded(tour) if knight.exits(tour[-1], tour) else tour[-1:]
            values["faults"] = [self._spot(square) for square in doomed]
        if focus.step and focus.step.state == tour:
            onward = [each.state for each in focus.step.successors if each.node is not None]
            values["onward"] = [self._spot(t[-1], len(knight.exits(t[-1], t))) for t in onward]
        visited = msg("{visited} of {squares} squares visited", visited=len(tour))
        values["progress"] = visited.using(squares=knight.squares)
        values["click_hint"] = msg("Click a square to start there")
        values |= {"forks_title": msg("Latest choices"), **self._board(tour)}
        return Picture("scenes/backtracking.html", values, svg="problems/knight/scene.html")

    def poster(self) -> Picture:
        """The first leaps that the search will try."""
        knight, tour = self.problem, self.problem.start
        while not knight.obstacle() and len(tour) < 16 and (moves := knight.moves(tour)):
            tour = moves[0][0]
        return Picture("problems/knight/poster.html", self._board(tour))

    def statement(self, search: Algorithm) -> Statement:
        return Statement(self.poster().changing(line=""))  # The first leaps would be the answer.

    def describe_fork(self, state: Tour, successors: list[Tour]) -> tuple[str, list[str]]:
        visit = msg("visit {n}", n=len(state) + 1)
        return str(visit), [self.problem.name(after) for after in successors]

    def via(self, parent: Tour, state: Tour) -> str:
        return self.problem.name(parent)

    def move_label(self, before: Tour, after: Tour) -> str:
        return self.problem.name(after)

    def tell_move(self, before: Tour, after: Tour) -> Message:
        name = self.problem.name
        return msg("jump from {here} to **{there}**", here=name(before), there=name(after))

    def _board(self, tour: Tour) -> dict[str, object]:
        visits = [self._spot(square, number) for number, square in enumerate(tour, 1)]
        return {"scene": self, "visits": visits, "line": self._line(tour)}

    def _spot(self, square: int, number: int = 0) -> Spot:
        rank, file = divmod(square, self.problem.size)
        x, y = (file + 0.5) * self.cell, SIDE - (rank + 0.5) * self.cell
        return Spot(self.problem.square_name(square), round(x, 1), round(y, 1), number)

    def _line(self, squares: Tour) -> str:
        return " ".join(f"{self.squares[square].x},{self.squares[square].y}" for square in squares)
