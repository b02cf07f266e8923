"""The river: two banks, a boat, and the people on them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from searchscope.scenes.base import WIDTH, Picture, Scene, Shot
from searchscope.scenes.river_space import RiverSpace
from solver.messages import Message, msg
from solver.problems.river import MOST_NAMED_COUPLES, Banks, Party, River, members

BANK_WIDTH, GROUND_TOP, GROUND_HEIGHT = 246, 34, 196
FIGURE_WIDTH, FIGURE_HEIGHT = 40, 58
BOAT_Y, MOST_SEATS = 168, 6
MOST_REFUSALS = 12
COLOURS = 6


@dataclass(frozen=True)
class Figure:
    name: str
    shape: str
    colour: int
    x: float
    y: float
    scale: float


class RiverScene(Scene):
    kind = "river"
    trail_length = 200
    problem: River

    @cached_property
    def space(self) -> RiverSpace:
        return RiverSpace(self.problem)

    @property
    def named(self) -> bool:
        """Whether there is room to draw each person."""
        return self.problem.couples <= MOST_NAMED_COUPLES

    def key(self, state: Banks) -> str:
        return self.space.key(state)

    def banks(self, shot: Shot) -> dict[str, object]:
        river, state = self.problem, shot.state
        crew = river.crew(*shot.trail[-2:]) if shot.depth else Party(0, 0)
        seats = min(river.boat, 2 * river.couples, MOST_SEATS) if self.named else 3
        boat_width = 36 + seats * FIGURE_WIDTH * self._seat_scale(seats)
        boat_x = BANK_WIDTH + 26 + boat_width / 2
        boat_x = boat_x if state[2] else WIDTH - boat_x
        husbands, wives, _ = river.class_of(state)
        return {
            "shot": shot,
            "figures": self._figures(state, crew, boat_x, seats) if self.named else [],
            "counts": (husbands, wives, river.couples - husbands, river.couples - wives),
            "crew": self._counts(crew)
            if shot.depth and (not self.named or crew.size > seats)
            else "",
            "boat_x": boat_x,
            "boat_y": BOAT_Y,
            "boat_width": boat_width,
            "boat_left": state[2],
        }

    def draw(self, shot: Shot) -> Picture:
        return Picture("scenes/river.html", {**self.banks(shot), **self.space.draw(shot)})

    def poster(self) -> Picture:
        return Picture("scenes/river_poster.html", self.banks(Shot([self.problem.start])))

    def via(self, parent: Banks, state: Banks) -> str:
        return self.move_label(parent, state) if self.problem.symmetry else ""

    def move_label(self, before: Banks, after: Banks) -> str:
        crew = self.problem.crew(before, after)
        return self.problem.roll_call(crew) if crew.size <= 8 else self._counts(crew)

    def tell_move(self, before: Banks, after: Banks) -> Message:
        told = (
            msg("**{crew}** to the right bank") if before[2] else msg("**{crew}** back to the left")
        )
        return told.using(crew=self.move_label(before, after))

    def refusals(self, state: Banks) -> Sequence[tuple[str, Message]]:
        return self.problem.refusals(state, MOST_REFUSALS)

    @staticmethod
    def _counts(party: Party) -> str:
        return f"{party.husbands.bit_count()} H + {party.wives.bit_count()} W"

    @cached_property
    def _standing(self) -> tuple[int, float]:
        """The couples in a row, and the scale, that let the people be drawn largest."""
        couples = self.problem.couples

        def scale(per_row: int) -> float:
            across = BANK_WIDTH / (2 * per_row * FIGURE_WIDTH)
            return min(1.3, across, GROUND_HEIGHT / (math.ceil(couples / per_row) * FIGURE_HEIGHT))

        per_row = max(range(couples, 0, -1), key=scale)
        return per_row, scale(per_row)

    def _seat_scale(self, seats: int) -> float:
        return min(self._standing[1] if self.named else 1, 3.8 / seats)

    def _figures(self, state: Banks, crew: Party, boat_x: float, seats: int) -> list[Figure]:
        """Everyone, in a fixed order. Those who have just crossed are still in the boat."""
        river, (per_row, scale) = self.problem, self._standing
        left = river.left_bank(state)
        aboard = river.roll_call(crew).split() if crew.size <= seats else []
        top = (
            GROUND_TOP
            + (GROUND_HEIGHT - math.ceil(river.couples / per_row) * FIGURE_HEIGHT * scale) / 2
        )
        figures = []
        for couple in range(river.couples):
            for place, (letter, shape) in enumerate((("H", "man"), ("W", "woman"))):
                name, size = f"{letter}{couple + 1}", scale
                if name in aboard:
                    size = self._seat_scale(seats)
                    x = boat_x + (aboard.index(name) - (len(aboard) - 1) / 2) * FIGURE_WIDTH * size
                    y = BOAT_Y + 3.0
                else:
                    row, column = divmod(couple, per_row)
                    x = 8 + (2 * column + place + 0.5) * FIGURE_WIDTH * scale
                    x += 0 if couple + 1 in members(left[place]) else WIDTH - BANK_WIDTH - 16
                    y = top + (row + 1) * FIGURE_HEIGHT * scale
                figures.append(Figure(name, shape, couple % COLOURS, x, y, size))
        return figures
