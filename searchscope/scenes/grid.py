"""A grid. Small ones have numbers in their cells, and vast ones are a backdrop and one raster."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchscope.scenes.base import Image, Picture, Scene, Shot
from searchscope.scenes.raster import (
    CLEAR,
    EXPANDED,
    FROM_GOAL,
    FRONTIER,
    PATH,
    Bins,
    data_url,
    overlay_url,
    png,
)
from solver.formats.grid import GOAL, LONGEST_SIDE, START
from solver.frame import Role
from solver.messages import Message, msg
from solver.problems.grid import Cell, GridProblem

SIDE = 60
"""Of a cell, in the picture's units."""
LEAST_COLUMNS, LEAST_ROWS = 8, 4
"""A smaller grid gets a margin, and not larger cells."""
MOST_NUMBERED_COLUMNS, MOST_NUMBERED_ROWS = 16, 9
MOST_DRAWN_SIDE = 64
MOST_TURNS, MOST_CREST = 1200, 400
MARGIN = 0.03
MOST_RULED_SIDE, RULER = 24, 0.021
"""Up to this side, columns and rows are numbered, in type of this share of the picture's width."""
CLASSES = {EXPANDED: "expanded", FRONTIER: "frontier", FROM_GOAL: "frontier backward"}

# By entry cost. Dear cells are see-through, so that the search shows beneath them.
_TERRAIN_PALETTE = bytes.fromhex("566073" + "8a5a2b" * 9)
_TERRAIN_OPACITY = bytes([255, 0, *range(50, 170, 15)])


@dataclass(frozen=True)
class NumberedCell:
    name: str
    x: int
    y: int
    role: Role
    backward: bool
    fault: bool
    letter: str
    cost: int
    lines: Sequence[str]


def outline(chosen: NDArray[np.bool_]) -> str:
    """A path that covers the chosen cells, with one rectangle for each run along a row."""
    ys, xs = np.nonzero(np.diff(chosen, prepend=False, append=False))
    runs = zip(ys[::2].tolist(), xs[::2].tolist(), xs[1::2].tolist(), strict=True)
    return "".join(f"M{left} {y}H{right}v1H{left}z" for y, left, right in runs)


class GridScene(Scene):
    kind = "grid"
    trail_length = LONGEST_SIDE**2
    problem: GridProblem

    def draw(self, shot: Shot) -> Picture:
        problem, trail = self.problem, np.array(shot.trail)
        width, height = problem.width, problem.height
        margin = MARGIN * max(width, height)
        columns, rows = max(width, LEAST_COLUMNS) + margin, max(height, LEAST_ROWS) + margin
        ruler = RULER * max(columns, rows * 1.6) if max(width, height) <= MOST_RULED_SIDE else 0
        left, top = (width - columns) / 2 - ruler, (height - rows) / 2 - ruler
        box = (left, top, columns + ruler, rows + ruler)
        values: dict[str, Any] = {
            "box": " ".join(f"{n * SIDE:g}" for n in box),
            "side": SIDE,
            "ruler": round(ruler * SIDE),
            "width": width,
            "height": height,
            "start": problem.place(problem.start),
            "goal": problem.place(problem.goal),
            "current": problem.place(shot.state),
            "path": self._line(trail),
            "missed": self._line(np.array(shot.cheaper.states)) if shot.cheaper else "",
            "solved": shot.solved,
            "numbered": [],
            "diamonds": [],
            "crest": [],
            "backdrop": None,
        }
        roles = self._roles(shot)
        if max(width, height) > MOST_DRAWN_SIDE:
            values["crest"] = self._crest(roles)
            roles[trail] = PATH
            values["backdrop"] = self._backdrop_source
            begun = shot.depth or (shot.frame and shot.frame.step)
            values["overlay"] = overlay_url(roles.take(self._stand_ins)) if begun else None
        else:
            values |= self._fixed_shapes | self._search_shapes(shot, roles.reshape(height, width))
        return Picture("scenes/grid.html", values)

    def poster(self) -> Picture:
        poster = super().poster()
        # The home page's address does not name this grid, so the backdrop goes with it.
        inline = poster.values["backdrop"] and data_url(*self.backdrop())
        return Picture(poster.template, {**poster.values, "backdrop": inline})

    def backdrop(self) -> Image:
        terrain = self.problem.terrain
        used = int(terrain.max()) + 1  # With only wall and floor, a pixel is one bit.
        data = png(terrain, _TERRAIN_PALETTE[: 3 * used], _TERRAIN_OPACITY[:used])
        return Image(data, "image/png")

    def tell_move(self, before: Cell, after: Cell) -> Message:
        name = self.problem.name
        return msg("from **{a}** to **{b}**", a=name(before), b=name(after))

    @cached_property
    def _bins(self) -> Bins:
        return Bins()

    def _roles(self, shot: Shot) -> NDArray[np.uint8]:
        count, frame = len(self.problem.entry_costs), shot.frame
        if not frame:
            return np.full(count, CLEAR, np.uint8)
        roles = self._bins.roles(frame, count)
        backward = self._bins.of(frame.trace)[frame.waiting[frame.trace.backward[frame.waiting]]]
        roles[backward[roles[backward] == FRONTIER]] = FROM_GOAL
        return roles

    def _line(self, cells: NDArray[np.int64]) -> str:
        """A path through the cells, as far back as its last `MOST_TURNS` turns."""
        points = self._points(cells)
        turns = np.flatnonzero(np.diff(points, 2, axis=0).any(axis=1)) + 1
        points = points[[0, *turns.tolist(), -1][-MOST_TURNS:]]
        steps = " ".join(map(str, np.diff(points, axis=0).ravel().tolist()))
        return "M{} {}l{}".format(*points[0], steps)

    def _crest(self, roles: NDArray[np.uint8]) -> list[tuple[str, str]]:
        """Dots on an even share of the frontier, whose cells are too small to see."""
        crests = []
        for role in (FRONTIER, FROM_GOAL):
            cells = np.flatnonzero(roles == role)
            shifts = np.diff(
                self._points(cells[:: len(cells) // MOST_CREST + 1]), axis=0, prepend=0
            )
            crests.append((CLASSES[role], "".join(f"m{x} {y}h0" for x, y in shifts.tolist())))
        return crests

    def _points(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.column_stack(np.divmod(cells, self.problem.width)[::-1])

    @cached_property
    def _backdrop_source(self) -> str | bool:
        """The picture itself, unless a short address can fetch it."""
        return bool(self.problem.source.keys() & {"example", "stored"}) or data_url(
            *self.backdrop()
        )

    @cached_property
    def _stand_ins(self) -> NDArray[np.intp]:
        """Each cell, or for a wall the last open cell before it.

        The backdrop hides the walls anyway, and a raster without holes is several times smaller.
        """
        terrain = self.problem.terrain
        cells = np.arange(terrain.size)
        cells *= terrain.ravel() > 0
        return np.maximum.accumulate(cells, out=cells).reshape(terrain.shape)

    @cached_property
    def _fixed_shapes(self) -> dict[str, Any]:
        terrain, width, height = self.problem.terrain, self.problem.width, self.problem.height
        rules = [f"M{x} 0v{height}" for x in range(1, width)]
        rules += [f"M0 {y}h{width}" for y in range(1, height)]
        return {
            "walls": outline(terrain == 0),
            "dear": [(n, outline(terrain == n)) for n in np.unique(terrain).tolist() if n > 1],
            "rules": "".join(rules),
        }

    def _search_shapes(self, shot: Shot, roles: NDArray[np.uint8]) -> dict[str, Any]:
        problem = self.problem
        areas = [(name, outline(roles == role)) for role, name in CLASSES.items()]
        if problem.width <= MOST_NUMBERED_COLUMNS and problem.height <= MOST_NUMBERED_ROWS:
            reached = (roles != CLEAR).ravel().tolist()
            costs = dict(zip(shot.trail, shot.costs, strict=True))
            cells = [
                self._numbered(cell, shot, costs, reached[cell]) for cell in problem.open_cells
            ]
            return {"areas": areas, "numbered": cells}
        shapes = {FRONTIER: "m0-.45.45.45-.45.45-.45-.45z", FROM_GOAL: "m-.3-.3h.6v.6h-.6z"}
        diamonds = [
            (CLASSES[role], "".join(f"M{x} {y}{shape}" for y, x in np.argwhere(roles == role)))
            for role, shape in shapes.items()
        ]
        return {"areas": areas, "diamonds": diamonds}

    def _numbered(
        self, cell: Cell, shot: Shot, trail_costs: dict[Cell, int], reached: bool
    ) -> NumberedCell:
        problem, frame, show = self.problem, shot.frame, self.problem.show
        role: Role = "unreached"
        lines, backward = [], False
        if frame:
            role, node = frame.standing(cell) if reached else (role, None)
            if node is not None:
                g, h, search = int(frame.trace.g[node]), int(frame.trace.h[node]), frame.search
                lines, backward = [f"g {show(g)}"], bool(frame.trace.backward[node])
                lines += [f"h {show(h)}"] * search.informed
                lines += [f"f {search.show_f(g, h)}"] * (search.f_name == "f")
            elif shot.audit:
                lines = [f"h {show(problem.estimate(cell))}"]
        elif cell in trail_costs:
            role = "current" if cell == shot.state else "expanded"
            lines = [f"g {show(trail_costs[cell])}"] if shot.depth else []
        x, y = problem.place(cell)
        return NumberedCell(
            problem.name(cell),
            x * SIDE,
            y * SIDE,
            role,
            backward,
            cell in shot.overestimated,
            {problem.start: START, problem.goal: GOAL}.get(cell, ""),
            problem.entry_costs[cell],
            lines,
        )
