"""The chart under the slider: the frontier's size at each step."""

from dataclasses import dataclass

import numpy as np

from solver.trace import Trace

WIDTH, HEIGHT, MOST_POINTS = 1000, 100, 100


@dataclass(frozen=True)
class Chart:
    points: str
    peak: int


def frontier_chart(trace: Trace) -> Chart:
    sizes = trace.frontier_size
    peak = int(sizes.max())
    # Each point is the largest of the steps that it stands for, so no peak is lost.
    firsts = np.unique(np.linspace(0, trace.steps, MOST_POINTS).astype(int))
    xs = firsts * WIDTH / max(1, trace.steps)
    ys = HEIGHT - np.maximum.reduceat(sizes, firsts) * HEIGHT / max(1, peak)
    return Chart(" ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys, strict=True)), peak)
