"""The river's state space filling in: every class by its distance, or counts if they are many."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from searchscope.scenes.base import HEIGHT, WIDTH, Focus
from searchscope.scenes.raster import CLEAR, EXPANDED, FRONTIER, Bins
from solver.analysis.true_costs import least_costs
from solver.problems.river import Banks, River
from solver.problems.river.problem import MAX_NAMED_COUPLES
from solver.problems.river.symmetry import count_space
from solver.text.messages import Message, msg

TOP, BARS = 292, 48
_ROLES = {CLEAR: "unreached", EXPANDED: "expanded", FRONTIER: "frontier"}
_CAPTIONS = {
    "jealous": msg("{classes} classes (husbands, wives on the left bank) by crossings needed"),
    "missionaries": msg(
        "{classes} classes (missionaries, cannibals on the left bank) by crossings needed"
    ),
    "wolf": msg("States (the initials of those on the left bank) by crossings needed"),
}


class ClassMark(NamedTuple):
    key: str
    text: str
    x: float
    y: float
    role: str
    goal: bool


class Bar(NamedTuple):
    key: str
    x: float
    total: float
    taken: float
    role: str


class RiverSpace:
    widest_mark = 46

    def __init__(self, river: River) -> None:
        self.river = river
        self.classes = river.merged()
        self._bins = Bins(self._bin)

    @cached_property
    def _levels(self) -> list[list[Banks]] | None:
        """The classes by least crossings, if there is room to draw each."""
        if self.river.couples > MAX_NAMED_COUPLES:
            return None
        depths = least_costs(self.classes) or {}
        levels = [[c for c in depths if depths[c] == d] for d in range(max(depths.values()) + 1)]
        return levels if max(map(len, levels)) <= 10 else None

    @cached_property
    def _caption(self) -> Message:
        (classes, states), river = count_space(self.river), self.river
        caption = _CAPTIONS[river.variant].using(classes=classes, states=states)
        if river.symmetry or classes == states:
            return caption
        return msg("{states:,} states, drawn as their {classes} classes").using(**caption.values)

    @cached_property
    def _places(self) -> dict[Banks, tuple[float, float]]:
        levels = self._levels or []
        across, down = self._pitch
        left = (WIDTH - across * (len(levels) - 1)) / 2
        return {
            state: (left + depth * across, (TOP + HEIGHT) / 2 + (i - (len(level) - 1) / 2) * down)
            for depth, level in enumerate(levels)
            for i, state in enumerate(level)
        }

    @cached_property
    def _pitch(self) -> tuple[float, float]:
        levels = self._levels or [[]]
        return min(110, WIDTH / len(levels)), min(52, (HEIGHT - TOP) / max(1, *map(len, levels)))

    @cached_property
    def _numbers(self) -> dict[Banks, int]:
        return {state: number for number, state in enumerate(self._places)}

    @property
    def _bars(self) -> int:
        return min(BARS, 2 * self.river.couples + 1)

    def _bin(self, state: Banks) -> int:
        husbands, wives, _ = merged = self.river.class_of(state)
        if self._levels:
            # A search from the goal can meet classes that the start never reaches.
            return self._numbers.get(merged, len(self._numbers))
        people = 2 * self.river.couples
        return (people - husbands - wives) * self._bars // (people + 1)

    @property
    def roles(self) -> str:
        """The roles that the drawing tells apart."""
        return "current expanded frontier" + (" unreached goal" if self._levels else "")

    def key(self, state: Banks) -> str:
        return (
            self.classes.name(self.river.class_of(state)) if self._levels else str(self._bin(state))
        )

    def text(self, counts: Banks) -> str:
        return f"{counts[0]},{counts[1]}"

    def draw(self, focus: Focus) -> dict[str, object]:
        count = len(self._numbers) + 1 if self._levels else self._bars
        codes = self._bins.roles(focus.step, count) if focus.step else np.zeros(count, np.uint8)
        if focus.step:
            live = [n for n in focus.step.frontier(40) if not focus.step.is_stale(n)]
            codes[self._bins.of(focus.step.trace)[live]] = FRONTIER
        else:
            codes[[self._bin(state) for state in focus.passed]] = EXPANDED
        roles = [_ROLES[code] for code in codes.tolist()]
        if not focus.step or focus.step.number:
            roles[self._bin(focus.state)] = "current"
        return self._diagram(focus, roles) if self._levels else self._chart(focus, roles)

    def _line(self, start: Banks, end: Banks) -> str:
        if start not in self._places or end not in self._places:
            return ""
        return "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*self._places[start], *self._places[end])

    @cached_property
    def _all_lines(self) -> str:
        moves = ((a, b) for a in self._places for b, _ in self.classes.moves(a) if a[2])
        return "".join(self._line(*move) for move in moves)

    def _diagram(self, focus: Focus, roles: list[str]) -> dict[str, object]:
        trail = [self.river.class_of(state) for state in focus.trail]
        across, down = self._pitch
        width = min(across - 3, self.widest_mark)
        letters = len(self.text(self.classes.start))
        return {
            "classes": [
                ClassMark(self.classes.name(c), self.text(c), x, y, role, self.classes.is_goal(c))
                for (c, (x, y)), role in zip(self._places.items(), roles, strict=False)
            ],
            "caption": self._caption,
            "lines": self._all_lines,
            "path": "".join(dict.fromkeys(map(self._line, trail, trail[1:]))),
            "mark": (width, min(down - 4, 32), min(14, down - 7, width / (0.6 * letters + 0.1))),
            "columns": [
                (self._places[level[0]][0], "L" if level[0][2] else "R")
                for level in self._levels or []
            ],
        }

    def _chart(self, focus: Focus, roles: list[str]) -> dict[str, object]:
        if focus.step:
            total = np.bincount(self._bins.of(focus.step.trace), minlength=self._bars)
            taken = np.bincount(self._bins.taken(focus.step), minlength=self._bars)
        else:
            bins = [self._bin(state) for state in focus.passed | {focus.state}]
            taken = total = np.bincount(bins, minlength=self._bars)
        unit, across = (HEIGHT - TOP - 26) / total.max(), (WIDTH - 20) / self._bars
        bars = [
            Bar(str(i), 10 + i * across, total[i] * unit, taken[i] * unit, role)
            for i, role in enumerate(roles)
        ]
        return {
            "bars": bars,
            "bar_width": across - 2,
            "people": 2 * self.river.couples,
            "caption": msg("States visited, by how many people are on the right bank"),
        }


class FarmerSpace(RiverSpace):
    widest_mark = 72

    def text(self, counts: Banks) -> str:
        names = self.river.translated(self.river.roll_call(self.river.left_bank(counts))).split()
        return "".join(name[0].upper() for name in names) or "–"
