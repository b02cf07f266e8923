"""The chart behind the slider: one number for each step of a run."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from solver.text.messages import Message

WIDTH, HEIGHT, MAX_POINTS = 1000, 100, 100
MAX_ROUNDS, LABEL_GAP = 60, 0.06


class Chart(NamedTuple):
    title: Message
    """It may use {peak}."""
    points: str
    peak: int
    steps: int
    rounds: list[tuple[float, str]]
    """Where each round begins, from 0 to 1, with its label if there is room."""


def chart_of(title: Message, by_step: ArrayLike, rounds: Sequence[tuple[int, str]] = ()) -> Chart:
    """`rounds` has the first step and the label of each."""
    values = np.asarray(by_step)
    steps, peak = len(values) - 1, int(values.max())
    # Each point is the largest of the steps that it stands for, so no peak is lost.
    firsts = np.unique(np.linspace(0, steps, MAX_POINTS).astype(int))
    xs = firsts * WIDTH / max(1, steps)
    ys = np.maximum.reduceat(values, firsts) * HEIGHT / max(1, peak)
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
    marks, last_labelled = [], np.inf
    for step, label in reversed(rounds):  # The later rounds are longer, so they get labels first.
        place = step / max(1, steps)
        has_room = last_labelled - place >= LABEL_GAP
        last_labelled = place if has_room else last_labelled
        marks.append((place, label if has_room else ""))
    return Chart(title, points, peak, steps, marks[::-1])
