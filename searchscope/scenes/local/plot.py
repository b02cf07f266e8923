"""The chart of a local search: its value over time, or the share of its trials that succeed."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from searchscope.scenes.shapes import Box, Diagram, Label, Line, Shape
from searchscope.scenes.text import text_width
from solver.formats.graph import Point
from solver.local.problem import LocalProblem, show
from solver.local.traces import Trials, Walk
from solver.local.verdict import interval
from solver.text.messages import Message, msg

MAX_BUCKETS, MAX_RESTARTS, TEXT_SIZE, TOP, FOOT = 150, 40, 14, 10, 24
PANEL, BESIDE, STAGE = (440, 150), (270, 130), (440, 280)
"""Its size in the side panel, in a comparison, and in the large panel."""


@dataclass(frozen=True)
class Plot:
    """What the chart shows of a whole run, in the run's own units."""

    title: Message
    steps: int
    curve: Sequence[Point]
    low: tuple[float, str]
    high: tuple[float, str]
    """The ends of the scale, with their labels."""
    temperatures: Sequence[Point] = ()
    restarts: Sequence[int] = ()
    band: Sequence[Point] = ()


def _some(steps: int, first: int = 0) -> list[int]:
    return sorted(
        {first + (steps - first) * each // MAX_BUCKETS for each in range(MAX_BUCKETS + 1)}
    )


def plot_of_walk(walk: Walk, problem: LocalProblem[Any]) -> Plot:
    """Each bucket of steps keeps its lowest and its highest, so that no peak is lost."""
    values, kept = walk.values, {0, walk.steps}
    for start, stop in pairwise(_some(walk.steps)):
        kept |= {start + int(values[start:stop].argmin()), start + int(values[start:stop].argmax())}
    heat = [
        (n, t) for n in _some(walk.steps, min(1, walk.steps)) if (t := walk.taken[n].temperature)
    ]
    # The scale reaches the best possible value, so that it does not tell where the run ends.
    ends = [
        problem.best_possible,
        *(walk.taken[n].value for n in (values.argmin(), values.argmax())),
    ]
    low, high = min(ends), max(ends)
    title = msg("{value} at each step", value=problem.value_name)
    return Plot(
        msg("{title}, and the temperature (dashed)", title=title) if heat else title,
        walk.steps,
        [(number, float(values[number])) for number in sorted(kept)],
        (float(low), show(low)),
        (float(high), show(high)),
        heat,
        walk.restarts_at if len(walk.restarts_at) <= MAX_RESTARTS else (),
    )


def plot_of_trials(trials: Trials) -> Plot:
    counts = [
        (n, trials.taken[n].successes) for n in _some(trials.steps, 1) if 0 < n <= trials.steps
    ]
    ends = [(number, interval(successes, number)) for number, successes in counts]
    return Plot(
        msg("The share that has succeeded, with its 95% interval"),
        trials.steps,
        [(number, successes / number) for number, successes in counts],
        (0, "0%"),
        (1, "100%"),
        band=[*((n, low) for n, (low, _) in ends), *((n, high) for n, (_, high) in ends[::-1])],
    )


def _shapes(plot: Plot, now: Point, width: float, height: float) -> Iterator[Shape]:
    (low, low_label), (high, high_label) = plot.low, plot.high
    first_heat = f"{plot.temperatures[0][1]:.3g}" if plot.temperatures else ""
    left = max(text_width(label, TEXT_SIZE) for label in (low_label, high_label)) + 12
    right, bottom = width - text_width(first_heat, TEXT_SIZE) - 12, height - FOOT

    def place(step: float, value: float, low: float = low, high: float = high) -> Point:
        share = (value - low) / (high - low) if high > low else 0
        return left + (right - left) * step / max(1, plot.steps), bottom - (bottom - TOP) * share

    yield Line([(left, TOP), (left, bottom), (right, bottom)], "scale")
    for y, label in ((bottom, low_label), (TOP, high_label))[: 1 + (high > low)]:
        yield Label(left - 7, y, label, "tick", TEXT_SIZE, "end")
    yield Label(left, bottom + 15, "0", "tick", TEXT_SIZE)
    yield Label(right, bottom + 15, f"{plot.steps:,}", "tick", TEXT_SIZE, "end")
    if plot.band:
        yield Line([place(*point) for point in plot.band], "band", closed=True)
    for step in plot.restarts:
        yield Line([place(step, low), (place(step, low)[0], TOP)], "restart")
    if plot.temperatures:
        yield Line([place(*each, 0, plot.temperatures[0][1]) for each in plot.temperatures], "heat")
        yield Label(right + 6, TOP, first_heat, "heat-tick", TEXT_SIZE, "start")
        yield Label(right + 6, bottom, "0", "heat-tick", TEXT_SIZE, "start")
    passed = bisect_right(plot.curve, now[0], key=lambda point: point[0])
    yield Line([place(*point) for point in (*plot.curve[:passed], now)], "curve")
    yield Box(*place(*now), 10, 10, "climber", 5)


def draw_plot(plot: Plot, now: Point, size: tuple[int, int] = PANEL) -> Diagram:
    """`now` is the step on screen, and its value."""
    return Diagram(*size, plot.title, list(_shapes(plot, now, *size)))
