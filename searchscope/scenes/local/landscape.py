"""A landscape as a row of bars, each with a handle by which it can be dragged."""

import json
from collections.abc import Iterator
from decimal import Decimal

from searchscope.scenes.shapes import Box, Diagram, Label, Shape, arrow
from searchscope.scenes.text import text_width
from solver.local.algorithms.base import Event
from solver.local.problem import Value, show
from solver.local.problems.landscape import MAX_HEIGHT, Landscape, split_at_heights
from solver.local.traces import Walk
from solver.options import spell
from solver.text.messages import msg

WIDTH, HEIGHT, MARGIN, TOP, BOTTOM, TEXT_SIZE, CLIMBER, TRAIL = 440, 280, 10, 44, 254, 14, 18, 30


class _Scale:
    def __init__(self, problem: Landscape) -> None:
        heights = problem.heights
        self.pitch = (WIDTH - 2 * MARGIN) / len(heights)
        spread = (max(heights) - min(heights)) or Decimal(4)
        # The room above and below is what a bar can be dragged into.
        self.low, self.high = min(heights) - spread / 6, max(heights) + spread / 8
        decimals = max(len(spell(height).partition(".")[2]) for height in heights)
        self.unit = Decimal(10) ** max(-decimals, spread.adjusted() - 2)
        self.high = max(self.high, max(heights) + self.unit)

    def x(self, place: int) -> float:
        return MARGIN + (place + 0.5) * self.pitch

    def y(self, height: Value) -> float:
        return BOTTOM - float((height - self.low) / (self.high - self.low)) * (BOTTOM - TOP)


def _bars(problem: Landscape, scale: _Scale, walked: set[int], here: int) -> Iterator[Shape]:
    heights, gap = problem.heights, 2 if scale.pitch > 8 else 0
    roomy = all(text_width(show(height), TEXT_SIZE) < scale.pitch for height in heights)
    widest = text_width(f"{len(heights)} ", TEXT_SIZE)
    every = next(each for each in (1, 2, 5, 10, 20) if each * scale.pitch >= widest)
    for place, height in enumerate(heights):
        x, y = scale.x(place), scale.y(height)
        roles = [
            "ground",
            "walked" * (place in walked),
            "summit" * (height == problem.best_possible),
        ]
        yield Box(x, (y + BOTTOM) / 2, scale.pitch - gap, BOTTOM - y, " ".join(filter(None, roles)))
        if roomy:
            yield Label(x, y + 11, show(height), "word height", TEXT_SIZE)
        if not (place + 1) % every:
            yield Label(x, BOTTOM + 13, str(place + 1), "tick", TEXT_SIZE)
    if not roomy:
        yield Label(MARGIN, 10, problem.describe(heights[here]), "word height", TEXT_SIZE, "start")


def _handles(problem: Landscape, scale: _Scale, here: int) -> Iterator[Box]:
    """Only one is a stop for the Tab key. The arrow keys lead to the others."""
    for place, height in enumerate(problem.heights):
        attributes = {
            "id": f"height-{place + 1}",
            "role": "slider",
            "tabindex": 0 if place == here else -1,
            "aria-label": str(msg("Height of place {place}", place=place + 1)),
            "aria-orientation": "vertical",
            "aria-valuenow": spell(height),
            "aria-valuemin": -MAX_HEIGHT,
            "aria-valuemax": MAX_HEIGHT,
        }
        yield Box(scale.x(place), BOTTOM / 2, scale.pitch, BOTTOM, "handle", attributes=attributes)


def draw_landscape(problem: Landscape, walk: Walk, number: int) -> Diagram:
    scale, step = _Scale(problem), walk.taken[number]
    walked = {each.state for each in walk.taken[max(0, number - TRAIL) : number + 1]}
    shapes = list(_bars(problem, scale, walked, step.state))

    def over(place: int, role: str) -> Box:
        y = scale.y(problem.heights[place]) - CLIMBER / 2 - 1
        return Box(scale.x(place), y, CLIMBER, CLIMBER, role, CLIMBER / 2)

    climber = over(step.state, "climber")
    if step.tried and step.event is Event.REFUSED:
        shapes.append(over(step.tried.move, "refused-move"))
    elif step.tried:
        origin = walk.taken[number - 1].state
        y = min(climber.y, over(origin, "").y) - CLIMBER
        shapes += arrow((scale.x(origin), y), (climber.x, y), "last-move", head=6)
    shapes += [climber, *_handles(problem, scale, step.state)]
    data = {
        "data-pieces": json.dumps(split_at_heights(problem.text)),
        "data-unit": spell(scale.unit),
        "data-per-height": (BOTTOM - TOP) / float(scale.high - scale.low),
    }
    return Diagram(WIDTH, HEIGHT, msg("The landscape"), shapes, data)
