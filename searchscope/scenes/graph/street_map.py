"""A graph too large to label: all its edges as a backdrop, with the search as dots over them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from searchscope.scenes.base import (
    HEIGHT,
    WIDTH,
    Focus,
    Image,
    LegendEntry,
    Picture,
    Scene,
    role_legend,
)
from searchscope.scenes.graph.labelled import GraphScene
from searchscope.scenes.graph.street_plan import StreetPlan, dots, plan_of
from searchscope.scenes.raster import EXPANDED, FRONTIER, Bins, overlay_url
from solver.text.messages import excerpt

MARKED_FRONTIER = 12
MAX_PATH_POINTS = 2000
MAX_DOTS = 12_000
FINENESS = 2
"""Raster pixels per unit of the stage."""


class StreetMapScene(GraphScene):
    buttons = "problems/graph/pick_buttons.html"

    @property
    def plan(self) -> StreetPlan:
        return plan_of(self.problem.graph, self.layout)

    @cached_property
    def _bins(self) -> Bins:
        return Bins(self.plan.index.__getitem__)

    @property
    def compact(self) -> Scene:
        return self

    def legend(self, replaying: bool) -> Sequence[LegendEntry]:
        symbols = "problems/graph/street_symbols.html"
        return role_legend(
            "current goal" if replaying else "current expanded frontier goal", symbols
        )

    def backdrop(self) -> Image:
        return self.plan.backdrop

    def embedded_backdrop(self) -> Picture:
        return Picture("problems/graph/backdrop.svg", {"streets": self.plan.streets})

    def draw(self, focus: Focus) -> Picture:
        problem, step, plan = self.problem, focus.step, self.plan
        stride = len(focus.trail) // MAX_PATH_POINTS + 1
        path = [plan.at(node) for node in [*focus.trail[::stride], focus.state]]
        marked = [step.trace.states[n] for n in step.frontier(MARKED_FRONTIER)] if step else []
        values = {
            "reached": self._reached(focus),
            "identity": plan.identity,
            "zooms": plan.zooms,
            "path": " ".join(f"{x:.2f},{y:.2f}" for x, y in path),
            "frontier": [(node, *plan.at(node)) for node in marked],
            "goals": [plan.at(goal) for goal in problem.goal_names[:50]],
            "start": plan.at(problem.start),
            "current": (excerpt(focus.state, 24), *plan.at(focus.state)),
            "solved": focus.solved,
        }
        return Picture("problems/graph/street_map.html", values)

    def _reached(self, focus: Focus) -> dict[str, str]:
        """Dots, which stay sharp at any zoom. Above `MAX_DOTS`, one raster replaces them."""
        if not (focus.step or focus.requests):
            return {}
        roles, layers = self._bins.roles_in(focus, len(self.plan.index)), {}
        pixels = np.zeros((HEIGHT * FINENESS, WIDTH * FINENESS), np.uint8)
        for name, role in (("expanded", EXPANDED), ("frontier", FRONTIER)):
            points = self.plan.points[roles == role]
            if len(points) <= MAX_DOTS:
                layers[name] = dots(points)
                continue
            x, y = (points * FINENESS).round().astype(int).T
            for dx, dy in np.ndindex(4, 4):
                pixels[y + dy - 2, x + dx - 2] = role
        return {**layers, "raster": overlay_url(pixels) if pixels.any() else ""}
