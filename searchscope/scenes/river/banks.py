"""The river: two banks, a boat, and the people on them."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from searchscope.scenes.base import (
    WIDTH,
    Focus,
    LegendEntry,
    Picture,
    Scene,
    Statement,
    role_legend,
)
from searchscope.scenes.river.keys import key_signs, successor_note
from searchscope.scenes.river.space import FarmerSpace, RiverSpace
from solver.algorithms import Algorithm
from solver.analysis.step import Step, Successor
from solver.problems.river import Banks, Farmer, Party, River
from solver.problems.river.problem import MAX_NAMED_COUPLES, SAFETY_RULES
from solver.text.messages import Message, msg, sentences

BANK_WIDTH, GROUND_TOP, GROUND_HEIGHT = 246, 34, 196
FIGURE_WIDTH, FIGURE_HEIGHT = 40, 58
BOAT_Y, MAX_SEATS = 168, 6
MAX_REFUSALS = 12
COLOURS = 6
SHAPES = {"H": "man", "W": "woman", "M": "missionary", "C": "cannibal"}


class Person(NamedTuple):
    name: str
    label: str | Message
    shape: str
    colour: int
    party: Party


class Figure(NamedTuple):
    person: Person
    x: float
    y: float
    scale: float


class RiverScene(Scene):
    kind = "river"
    trail_length = 200
    problem: River

    @classmethod
    def class_for(cls, problem: River) -> type[Scene]:
        return FarmerScene if isinstance(problem, Farmer) else RiverScene

    @cached_property
    def cast(self) -> list[Person]:
        """Everyone who is drawn, in the order they stand. Couples share a colour."""
        river, cast = self.problem, []
        for couple in range(river.couples if self.named else 0):
            for place, party in enumerate((Party(1 << couple, 0), Party(0, 1 << couple))):
                name = river.roll_call(party)
                colour = couple % COLOURS if river.variant == "jealous" else place
                cast.append(Person(name, name, SHAPES[name[0]], colour, party))
        return cast

    @cached_property
    def space(self) -> RiverSpace:
        return RiverSpace(self.problem)

    @property
    def named(self) -> bool:
        """Whether there is room to draw each person."""
        return self.problem.couples <= MAX_NAMED_COUPLES

    def key(self, state: Banks) -> str:
        return self.space.key(state)

    def banks(self, focus: Focus, crew: Party | None = None) -> dict[str, object]:
        """The values that draw the banks. The default crew is the one that has just crossed."""
        river, state = self.problem, focus.state
        if crew is None:
            crew = river.crew(*focus.trail[-2:]) if focus.depth else Party(0, 0)
        seats = min(river.boat, len(self.cast), MAX_SEATS) if self.named else 3
        boat_width = 36 + seats * FIGURE_WIDTH * self._seat_scale(seats)
        boat_x = BANK_WIDTH + 26 + boat_width / 2
        boat_x = boat_x if state[2] else WIDTH - boat_x
        husbands, wives, _ = river.class_of(state)
        too_many_to_draw = not self.named or crew.size > seats
        return {
            "focus": focus,
            "figures": self._figures(state, crew, boat_x, seats),
            "kinds": [(letter, SHAPES[letter]) for letter in river.letters],
            "counts": (husbands, wives, river.couples - husbands, river.couples - wives),
            "crew": self._counts(crew) if crew.size and too_many_to_draw else "",
            "boat_x": boat_x,
            "boat_y": BOAT_Y,
            "boat_width": boat_width,
            "boat_left": state[2],
        }

    def draw(self, focus: Focus) -> Picture:
        # A bank's counts include those who have just arrived, and are still in the boat.
        values = {**self.banks(focus), **self.space.draw(focus), "moored": focus.depth > 0}
        values["key"] = key_signs(self.problem, focus.state)
        return Picture("problems/river/panes.html", values, "problems/river/scene.html")

    def legend(self, replaying: bool) -> Sequence[LegendEntry]:
        return role_legend(self.space.roles, "problems/river/symbols.html", replaying)

    def poster(self) -> Picture:
        return Picture("problems/river/poster.html", self.banks(Focus([self.problem.start])))

    def statement(self, search: Algorithm) -> Statement:
        river = self.problem
        crossing = msg("All must cross to the right bank, in a boat for {boat}.", boat=river.boat)
        names = msg("A state lists who is on the left bank, then the boat's side.")
        if river.symmetry:
            names = msg(
                "A state counts the {a} and the {b} on the left bank, then gives the boat's side."
            ).using(a=river.letters[0], b=river.letters[1])
        task = sentences(crossing, SAFETY_RULES[river.variant], names)
        return Statement(self.poster().changing(whole=True), task)

    def via(self, parent: Banks, state: Banks) -> str:
        return self.move_label(parent, state) if self.problem.symmetry else ""

    def move_label(self, before: Banks, after: Banks) -> str:
        river, crew = self.problem, self.problem.crew(before, after)
        return river.translated(river.roll_call(crew)) if crew.size <= 8 else self._counts(crew)

    def tell_move(self, before: Banks, after: Banks) -> Message:
        told = (
            msg("**{crew}** to the right bank") if before[2] else msg("**{crew}** back to the left")
        )
        return told.using(crew=self.move_label(before, after))

    def refusals(self, state: Banks) -> Sequence[tuple[str, Message]]:
        return self.problem.refusals(state, MAX_REFUSALS)

    def note(self, step: Step, successor: Successor) -> Message | None:
        return successor_note(self.problem, step, successor)

    def _counts(self, party: Party) -> str:
        groups = zip(party, self.problem.letters, strict=True)
        return " + ".join(f"{people.bit_count()} {letter}" for people, letter in groups)

    @cached_property
    def _standing(self) -> tuple[int, float]:
        """The couples in a row, and the scale, that let the people be drawn largest."""
        couples = len(self.cast) // 2

        def scale(per_row: int) -> float:
            across = BANK_WIDTH / (2 * per_row * FIGURE_WIDTH)
            return min(1.3, across, GROUND_HEIGHT / (math.ceil(couples / per_row) * FIGURE_HEIGHT))

        per_row = max(range(couples, 0, -1), key=scale)
        return per_row, scale(per_row)

    def _seat_scale(self, seats: int) -> float:
        return min(self._standing[1] if self.named else 1, 3.8 / seats)

    def _figures(self, state: Banks, crew: Party, boat_x: float, seats: int) -> list[Figure]:
        if not self.cast:
            return []
        (per_row, scale), left = self._standing, self.problem.left_bank(state)
        aboard = [person for person in self.cast if not person.party.without(crew).size]
        rows = math.ceil(len(self.cast) / (2 * per_row))
        top = GROUND_TOP + (GROUND_HEIGHT - rows * FIGURE_HEIGHT * scale) / 2
        figures = []
        for place, person in enumerate(self.cast):
            size = scale
            if person in aboard and len(aboard) <= seats:
                size = self._seat_scale(seats)
                x = boat_x + (aboard.index(person) - (len(aboard) - 1) / 2) * FIGURE_WIDTH * size
                y = BOAT_Y + 3.0
            else:
                row, column = divmod(place, 2 * per_row)
                x = 8 + (column + 0.5) * FIGURE_WIDTH * scale
                x += WIDTH - BANK_WIDTH - 16 if person.party.without(left).size else 0
                y = top + (row + 1) * FIGURE_HEIGHT * scale
            figures.append(Figure(person, x, y, size))
        return figures


class FarmerScene(RiverScene):
    @cached_property
    def cast(self) -> list[Person]:
        return [
            Person("farmer", msg("farmer"), "farmer", 0, Party(1, 0)),
            Person("wolf", msg("wolf"), "wolf", 4, Party(0, Farmer.WOLF)),
            Person("goat", msg("goat"), "goat", 5, Party(0, Farmer.GOAT)),
            Person("cabbage", msg("cabbage"), "cabbage", 2, Party(0, Farmer.CABBAGE)),
        ]

    @cached_property
    def space(self) -> RiverSpace:
        return FarmerSpace(self.problem)
