"""Least costs over a whole state space, from one run of the ordinary search."""

from dataclasses import replace
from typing import Any

from solver.algorithms.best_first import UniformCost
from solver.algorithms.loop import explore
from solver.algorithms.repeats import CheapestPath
from solver.problem import Problem
from solver.record import Record
from solver.rules import Rules


def least_costs(problem: Problem[Any], most: int | None = None) -> dict[Any, int] | None:
    """The least cost from the start to every state, or None if there are over `most` states."""
    search, record, repeats = UniformCost(problem, Rules()), Record(), CheapestPath()
    endless = replace(search.space(problem), is_goal=lambda state: False)
    for _ in explore(endless, search.frontier(record), repeats, record):
        if most is not None and len(repeats.reached) > most:
            return None
    return repeats.reached
