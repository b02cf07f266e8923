"""The chart under the slider: the frontier's size at each step."""

from dataclasses import dataclass

import numpy as np

from solver.run import Run

WIDTH, HEIGHT, MAX_POINTS = 1000, 100, 100
MAX_ROUNDS, LABEL_GAP = 60, 0.06


@dataclass(frozen=True)
class Chart:
    points: str
    peak: int
    steps: int
    rounds: list[tuple[float, str]]
    """How far along each round begins, from 0 to 1, with its bound where there is room."""


def _rounds(run: Run) -> list[tuple[float, str]]:
    trace, marks, labelled = run.trace, [], 2.0
    # From the last, since the early rounds are the short ones.
    for root, bound in trace.rounds[: -MAX_ROUNDS - 1 : -1]:
        place = trace.joined(root) / max(1, trace.steps)
        room = labelled - place >= LABEL_GAP
        labelled = place if room else labelled
        marks.append((place, f"≤ {run.search.bound_amount(bound):g}" if room else ""))
    return marks[::-1]


def frontier_chart(run: Run) -> Chart:
    sizes, steps = run.trace.frontier_size, run.trace.steps
    peak = int(sizes.max())
    # Each point is the largest of the steps that it stands for, so no peak is lost.
    firsts = np.unique(np.linspace(0, steps, MAX_POINTS).astype(int))
    xs = firsts * WIDTH / max(1, steps)
    ys = np.maximum.reduceat(sizes, firsts) * HEIGHT / max(1, peak)
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
    return Chart(points, peak, steps, _rounds(run))
