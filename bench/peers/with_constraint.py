"""python-constraint2, with the solver and the formulation of n queens under which it is fastest."""

from itertools import combinations

from constraint import BacktrackingSolver, FunctionConstraint, Problem

from bench.timing import Timed, fastest


def _apart(columns: int) -> FunctionConstraint:
    attacking = {-columns, 0, columns}
    return FunctionConstraint(lambda a, b: a - b not in attacking)


def queens(size: int) -> Timed:
    problem = Problem(BacktrackingSolver(forwardcheck=True))
    problem.addVariables(range(size), range(1, size + 1))
    for left, right in combinations(range(size), 2):
        problem.addConstraint(_apart(right - left), (left, right))
    seconds, solutions = fastest(problem.getSolutions)
    return Timed(seconds, sorted([rows[column] for column in range(size)] for rows in solutions))
