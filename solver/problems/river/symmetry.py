"""What the river's classes tell: how many states they stand for, and the least crossings."""

from solver.analysis.true_costs import least_costs
from solver.problems.river.problem import Banks, River

ACROSS: Banks = (0, 0, False)


def class_depths(river: River) -> dict[Banks, int]:
    """Each class that can be reached, with the crossings that it takes."""
    return least_costs(river.merged()) or {}


def count_space(river: River) -> tuple[int, int]:
    """The classes and the states that can be reached.

    Renumbering people leaves the start as it is, so a class is reached whole or not at all.
    """
    classes = class_depths(river)
    return len(classes), sum(map(river.class_size, classes))


def crossings_table(couples: int, boat: int) -> dict[int, dict[int, int | None]]:
    """The least crossings by boat size and then by couples, up to these. None is impossible.

    Missionaries and cannibals have the same classes, and so the same table.
    """
    return {
        seats: {n: class_depths(River(n, seats)).get(ACROSS) for n in range(1, couples + 1)}
        for seats in range(2, boat + 1)
    }
