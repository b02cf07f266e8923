"""The sliding puzzle: one large board, and the search tree as small ones."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple

from searchscope.scenes.base import (
    HEIGHT,
    WIDTH,
    Focus,
    LegendEntry,
    Picture,
    Scene,
    Statement,
    role_legend,
)
from searchscope.scenes.tree import PlacedNode, tree_caption, tree_window
from solver.algorithms import Algorithm
from solver.analysis.step import Step
from solver.problems.puzzle import Board, Puzzle
from solver.recording import Node
from solver.recording.abridged import AbridgedTrace, Overview, RoundSummary
from solver.text.messages import Message, msg, sentences
from solver.user_code.adapter import OWN

BOARD_SIDE, TREE_LEFT = 270, 318
PANES, WHOLE = "problems/puzzle/panes.html", "problems/puzzle/scene.html"
PEEKS = 12
MAX_ROUNDS, MAX_BAR_LENGTH = 14, 150
_ESTIMATES: dict[object, Message] = {
    "manhattan": msg("h sums each tile's rows and columns from its place in the goal."),
    "misplaced": msg("h counts the tiles that are out of place."),
    "zero": msg("h is 0."),
}


class Tile(NamedTuple):
    number: int
    x: float
    y: float
    share: int
    moved: bool
    swapped: str
    """The board with this tile and the blank exchanged."""
    group: str = ""
    """The letter of the pattern that it belongs to."""


class SmallBoard(NamedTuple):
    """Its digits are a single SVG text element, so that htmx can morph a tree of boards quickly."""

    key: str
    digits: str
    xs: str
    ys: str
    blank: tuple[float, float]


class TreeBoard(NamedTuple):
    placed: PlacedNode
    board: SmallBoard
    x: float
    y: float
    link: str
    note: str


class PuzzleScene(Scene):
    kind = "puzzle"
    trail_length = 60
    problem: Puzzle

    @cached_property
    def cell(self) -> float:
        """The side of a small board's cell."""
        puzzle = self.problem
        return min(19 if len(puzzle.start) <= 9 else 17, 130 / puzzle.width, 85 / puzzle.height)

    @cached_property
    def small_size(self) -> tuple[float, float]:
        return self.cell * self.problem.width, self.cell * self.problem.height

    @cached_property
    def digit_size(self) -> float:
        return self.cell * (0.66 if len(self.problem.start) <= 10 else 0.58)

    @cached_property
    def small_grid(self) -> str:
        (width, height), cell = self.small_size, self.cell
        down = [f"M{cell * i:.0f} 0v{height:.0f}" for i in range(1, self.problem.width)]
        return "".join(
            down + [f"M0 {cell * i:.0f}h{width:.0f}" for i in range(1, self.problem.height)]
        )

    def small(self, state: Board) -> SmallBoard:
        digits, xs, ys, cell = "", [], [], self.cell
        for index, tile in enumerate(state):
            row, column = divmod(index, self.problem.width)
            text = str(tile or "")
            digits += text
            for place in range(len(text)):
                xs.append(f"{cell * (column + 0.5 + 0.36 * (place - (len(text) - 1) / 2)):.1f}")
                ys.append(f"{cell * (row + 0.72):.0f}")
        row, column = divmod(state.index(0), self.problem.width)
        blank = (column * cell, row * cell)
        return SmallBoard(self.key(state), digits, " ".join(xs), " ".join(ys), blank)

    def board(self, focus: Focus) -> dict[str, Any]:
        puzzle, state = self.problem, focus.state
        side = BOARD_SIDE / max(puzzle.width, puzzle.height)
        moved = focus.trail[-2][state.index(0)] if focus.depth else 0
        shares, tiles = puzzle.shares(state), []
        for number in range(1, len(state)):
            cell = state.index(number)
            swapped = bytes({0: number, number: 0}.get(tile, tile) for tile in state)
            x, y = cell % puzzle.width * side, cell // puzzle.width * side
            tiles.append(Tile(number, x, y, shares[cell], number == moved, puzzle.name(swapped)))
        return {"scene": self, "focus": focus, "tiles": tiles, "side": side}

    def draw(self, focus: Focus) -> Picture:
        step, values = focus.step, self.board(focus)
        values["goal"] = self.small(self.problem.goal)
        if step and not step.number and not step.trace.taken_at[0] and not step.solution:
            # The start has not joined the frontier yet, and has no h.
            return Picture(PANES, {**values, "caption": msg("Not yet begun")}, WHOLE)
        if step and step.search.informed:
            values |= self._estimate(focus, values["tiles"])
        if step and step.is_last and isinstance(trace := step.trace, AbridgedTrace):
            values["rounds"], values["caption"] = (
                self._rounds(trace.overview),
                msg("The whole search"),
            )
        elif step:
            values["tree"], values["caption"] = self._tree(step)
            waiting = dict.fromkeys(step.trace.states[node] for node in step.frontier(PEEKS))
            values["peeks"] = [self.small(state) for state in waiting]
        elif focus.is_lone_request:
            asked = focus.requests or ()
            strip = self._strip(asked, len(asked) - 1)
            values["strip"] = [(index + 1, *placed) for index, *placed in strip]
            values["caption"] = msg("The latest boards that your code expanded")
        else:
            values["strip"] = self._strip(focus.trail, focus.depth)
        return Picture(PANES, values, WHOLE)

    def legend(self, replaying: bool) -> Sequence[LegendEntry]:
        return role_legend("current expanded frontier", "problems/puzzle/symbols.html", replaying)

    def poster(self) -> Picture:
        return Picture("problems/puzzle/poster.html", self.board(Focus([self.problem.start])))

    def statement(self, search: Algorithm) -> Statement:
        puzzle = self.problem
        estimate = _ESTIMATES.get(puzzle.settings()["heuristic"])
        if not puzzle.as_shipped or (search.informed and not estimate):
            return super().statement(search)
        task = msg(
            "Slide from **{start}** to **{goal}**, written row by row. "
            "The blank moves up, left, right, down, in that order. A move costs 1.",
            start=puzzle.label(puzzle.start),
            goal=puzzle.label(puzzle.goal),
        )
        return Statement(
            self.poster(), sentences(task, estimate if search.informed else None), True
        )

    def _direction(self, before: Board, after: Board) -> str:
        """The blank's direction. This bypasses `action`, which a user's class may override."""
        return Puzzle.action(self.problem, before, after)

    def move_label(self, before: Board, after: Board) -> str:
        arrows = {"up": "↓", "left": "→", "right": "←", "down": "↑"}
        arrow = arrows.get(self._direction(before, after))
        return f"{before[after.index(0)]} {arrow}" if arrow else super().move_label(before, after)

    def tell_move(self, before: Board, after: Board) -> Message:
        told = {
            "up": msg("slide **{tile}** down"),
            "left": msg("slide **{tile}** right"),
            "right": msg("slide **{tile}** left"),
            "down": msg("slide **{tile}** up"),
        }.get(self._direction(before, after))
        return told.using(tile=before[after.index(0)]) if told else super().tell_move(before, after)

    def _estimate(self, focus: Focus, tiles: list[Tile]) -> dict[str, object]:
        """The values that show h, and each tile's part in it."""
        h, patterns = self.problem.show(self.problem.estimate(focus.state)), self.problem.patterns
        if self.problem.settings()["heuristic"] == OWN:
            unshared = [tile._replace(share=0) for tile in tiles]
            return {"tiles": unshared, "sum": msg("g = {g}, h = {h}", g=focus.g, h=h)}
        if not patterns:
            return {"sum": msg("g = {g}, h = {h} (the +n on the tiles)", g=focus.g, h=h)}
        parts = max(patterns.parts(focus.state), key=lambda parts: sum(parts.values()))
        groups = dict(zip(ascii_uppercase, parts, strict=False))
        letters = {tile: letter for letter, group in groups.items() for tile in group}
        return {
            "tiles": [tile._replace(group=letters[tile.number]) for tile in tiles],
            "sum": msg("g = {g}, h = {h} (by group of tiles)", g=focus.g, h=h),
            "groups": [(letter, parts[group]) for letter, group in groups.items()],
        }

    @staticmethod
    def _rounds(overview: Overview) -> list[tuple[int, RoundSummary, float]]:
        """The latest rounds, each with its number and the length of its bar."""
        most = max(each.expanded for each in overview.rounds)
        numbered = list(enumerate(overview.rounds, 1))[-MAX_ROUNDS:]
        return [(n, each, 1 + MAX_BAR_LENGTH * each.expanded / most) for n, each in numbered]

    def _strip(
        self, latest: Sequence[Board], last: int
    ) -> list[tuple[int, SmallBoard, float, float]]:
        """The latest boards of a series in rows, each with its number. `last` is the newest's."""
        across, down = self.small_size[0] + 28, self.small_size[1] + 42
        columns = int((WIDTH - TREE_LEFT) // across)
        page = columns * int((HEIGHT - 40) // down)
        first = last - last % page
        boards = map(self.small, latest[first - last - 1 :])
        return [
            (first + i, board, TREE_LEFT + 16 + i % columns * across, 44 + i // columns * down)
            for i, board in enumerate(boards)
        ]

    def _tree(self, step: Step) -> tuple[list[TreeBoard], Message]:
        (width, height), room = self.small_size, WIDTH - TREE_LEFT
        window = tree_window(step, int((HEIGHT - 30) // (height + 42)), int(room // (width + 8)))
        across = min(room / window.slots, width + 44)
        down = min((HEIGHT - 62 - height) / max(1, window.levels - 1), height + 62)
        left = TREE_LEFT + (room - across * (window.slots - 1) - width) / 2
        boards: dict[Node | None, TreeBoard] = {}
        for node, placed in window.nodes.items():
            x, y, link = left + placed.slot * across, 42 + placed.level * down, ""
            if parent := boards.get(placed.parent):
                from_x, from_y, to_x = parent.x + width / 2, parent.y + height, x + width / 2
                bend = (from_y + y) / 2
                link = f"M{from_x:.0f} {from_y:.0f}C{from_x:.0f} {bend:.0f} {to_x:.0f} {bend:.0f} "
                link += f"{to_x:.0f} {y:.0f}"
            board = self.small(step.trace.states[node])
            boards[node] = TreeBoard(placed, board, x, y, link, self._note(step, placed))
        return list(boards.values()), tree_caption(step, window)

    @staticmethod
    def _note(step: Step, placed: PlacedNode) -> str:
        if placed.role not in ("frontier", "stale"):
            return ""
        return f"{step.search.evaluation} {step.show_f(placed.node)}"
