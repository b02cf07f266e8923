"""Notices answers that fit the sheets of another choice of algorithms.

The algorithms on a sheet decide which graphs a seed deals. It is easy to tick only the one that
is being marked, and then to mark against graphs that nobody was given.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from solver.problems.graph import GraphProblem
from solver.teaching.following import LazySearch
from solver.teaching.worksheets import BY_HAND, MAX_ALGORITHMS, Recipe, candidates

MAX_SAMPLED = 12
LEAST_FITTING = 2
MAX_TRIES = 300

Algorithms = tuple[str, ...]


class Order(NamedTuple):
    version: int
    algorithm: str
    names: Sequence[str]


def likelier_algorithms(recipe: Recipe, wrong: Sequence[Order]) -> Algorithms | None:
    """A choice under which a fair share of a sample of the wrong orders would be right."""
    one_a_version = list({order.version: order for order in wrong}.values())
    sample = one_a_version[:: len(one_a_version) // MAX_SAMPLED + 1]
    if len(sample) < LEAST_FITTING:
        return None
    answered = {order.algorithm for order in wrong}
    fitting = {
        choice: 0
        for size in range(1, MAX_ALGORITHMS + 1)
        for choice in combinations(BY_HAND, size)
        if answered <= set(choice) and choice != recipe.algorithms
    }
    for order in sample:
        for choice, problem in _dealt(recipe, order.version, list(fitting)):
            search = recipe.search(problem, order.algorithm)
            fitting[choice] += LazySearch(search).follow(order.names).correct
    # Of choices that fit equally well, the usual one is likeliest.
    usual = Recipe.of({"seed": recipe.seed}).algorithms
    best = max(fitting, key=lambda choice: (fitting[choice], choice == usual), default=None)
    return best if best and fitting[best] >= LEAST_FITTING else None


def _dealt(
    recipe: Recipe, version: int, choices: list[Algorithms]
) -> Iterator[tuple[Algorithms, GraphProblem]]:
    """Each choice's graph, from one pass over the candidates."""
    for candidate in candidates(recipe, version, MAX_TRIES):
        for choice in [choice for choice in choices if candidate.suits(choice)]:
            choices.remove(choice)
            yield choice, candidate.problem
        if not choices:
            return
