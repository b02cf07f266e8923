"""A chart of how the river's classes and states grow with the couples, on a scale of powers."""

import math
from typing import NamedTuple

from solver import River
from solver.problems.river.problem import MAX_NAMED_COUPLES
from solver.problems.river.symmetry import count_space

LEFT, RIGHT, TOP, BOTTOM = 92, 590, 22, 196


class Count(NamedTuple):
    value: int
    y: float


class Column(NamedTuple):
    couples: int
    x: float
    classes: Count
    states: Count


def growth_chart(river: River) -> tuple[list[Column], list[Count]]:
    """A column for each number of couples, and a grid line for each power of ten."""
    sizes = range(1, MAX_NAMED_COUPLES + 1)
    counts = [count_space(type(river)(couples, river.boat)) for couples in sizes]
    powers = math.log10(max(10, *(states for _, states in counts)))

    def placed(value: int) -> Count:
        return Count(value, BOTTOM - (BOTTOM - TOP) * math.log10(value) / powers)

    pitch = (RIGHT - LEFT) / (len(sizes) - 1)
    columns = [
        Column(couples, LEFT + (couples - 1) * pitch, placed(classes), placed(states))
        for couples, (classes, states) in zip(sizes, counts, strict=True)
    ]
    return columns, [placed(10**power) for power in range(int(powers) + 1)]
