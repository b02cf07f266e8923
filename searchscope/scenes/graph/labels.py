"""Chooses, for each label, the one of its possible places that covers least."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

PASSES = 4
LINE_POINT_COST = 22
"""What it costs to cover one sample point of a line, in square pixels of overlap."""


class Label(NamedTuple):
    width: float
    height: float
    centres: Floats
    """Its possible places, best first."""
    own_line: int = -1
    """The line that it is meant to sit on."""

    @property
    def boxes(self) -> Floats:
        half = np.array([self.width, self.height]) / 2
        return np.hstack([self.centres - half, self.centres + half])


def _overlap(boxes: Floats, others: Floats) -> Floats:
    """The area that each box shares with all the others."""
    low = np.maximum(boxes[:, None, :2], others[None, :, :2])
    high = np.minimum(boxes[:, None, 2:], others[None, :, 2:])
    return cast(Floats, np.clip(high - low, 0, None).prod(axis=2).sum(axis=1))


def place_labels(
    labels: Sequence[Label], solids: Floats, lines: Sequence[Floats], size: tuple[float, float]
) -> list[int]:
    """The index of each label's place. `solids` are boxes, and `lines` are runs of points."""
    points = np.vstack([np.empty((0, 2)), *lines])
    line_of = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    options, fixed_costs = [label.boxes for label in labels], []
    for label, boxes in zip(labels, options, strict=True):
        near = (points >= boxes[:, :2].min(axis=0)) & (points <= boxes[:, 2:].max(axis=0))
        others = points[near.all(axis=1) & (line_of != label.own_line)]
        covered = ((others >= boxes[:, None, :2]) & (others <= boxes[:, None, 2:])).all(axis=2)
        off_stage = label.width * label.height - _overlap(boxes, np.array([[0, 0, *size]]))
        fixed_costs.append(
            LINE_POINT_COST * covered.sum(axis=1)
            + 4 * _overlap(boxes, solids)
            + 8 * off_stage
            + np.arange(len(boxes))
        )
    chosen, placed = [0] * len(labels), np.zeros((len(labels), 4))
    for _ in range(PASSES):
        for index, boxes in enumerate(options):
            placed[index] = 0
            chosen[index] = int((fixed_costs[index] + 4 * _overlap(boxes, placed)).argmin())
            placed[index] = boxes[chosen[index]]
    return chosen


def last_are_clear(
    count: int,
    labels: Sequence[Label],
    chosen: Sequence[int],
    solids: Floats,
    size: tuple[float, float],
) -> bool:
    """Whether the last `count` labels are on the stage, and cover no solid and no other label."""
    boxes = np.array([label.boxes[choice] for label, choice in zip(labels, chosen, strict=True)])
    last = boxes[-count:]
    areas = (last[:, 2:] - last[:, :2]).prod(axis=1)
    covered = _overlap(last, np.vstack([boxes, solids])) - areas
    off_stage = areas - _overlap(last, np.array([[0, 0, *size]]))
    return bool((covered + off_stage < 0.02 * areas).all())
