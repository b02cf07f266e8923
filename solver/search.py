"""Turns options into a search that is ready to run."""

from collections.abc import Mapping
from typing import Any

from solver.algorithms import ALGORITHMS, Algorithm
from solver.errors import InputError
from solver.messages import excerpt, msg
from solver.options import Choice, Option, parse_options
from solver.problem import Problem
from solver.problems import PROBLEMS
from solver.rules import LIMITS, Rules

ALGORITHM = Choice(
    "algorithm",
    msg("Algorithm"),
    msg("How to search."),
    choices={name: algorithm.title for name, algorithm in ALGORITHMS.items()},
)
SEARCH_OPTIONS: tuple[Option, ...] = (ALGORITHM, *LIMITS)


def problem_class(kind: str) -> type[Problem[Any]]:
    if kind not in PROBLEMS:
        why = msg("There is no problem “{kind}”. Choose one of {known}.", kind=excerpt(kind))
        raise InputError("problem", why.using(known=", ".join(PROBLEMS)))
    return PROBLEMS[kind]


def split_options(
    kind: str, options: Mapping[str, object]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The checked values of the problem's own options, and of the search's."""
    own = problem_class(kind).options
    values = parse_options((*own, *SEARCH_OPTIONS), options)
    return {option.name: values.pop(option.name) for option in own if option.name in values}, values


def prepare(problem: str | Problem[Any], options: Mapping[str, object]) -> Algorithm:
    """Check the options and set up the search. `problem` is a problem or the name of a kind."""
    if isinstance(problem, str):
        own, values = split_options(problem, options)
        problem = problem_class(problem).from_options(own)
    else:
        values = parse_options(SEARCH_OPTIONS, options)
    algorithm = ALGORITHMS[values.pop("algorithm", problem.default_algorithm)]
    rules = {**algorithm.defaults, **values}
    if "max_depth" in values:
        # A state first met at the limit must not block a shallower path to it.
        rules["repeats"] = "path"
    return algorithm(problem, Rules(**rules))
