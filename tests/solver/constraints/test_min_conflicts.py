"""Min-conflicts repairs as the textbook says, and never claims that there is no solution."""

from collections import Counter

import pytest

from solver import solve
from tests.solver.constraints import oracle
from tests.solver.constraints.random_problems import PROBLEMS
from tests.solver.constraints.test_steps import assignment_of


def repair(**options):
    return solve("csp", algorithm="min-conflicts", **options)


def test_each_move_gives_a_conflicted_variable_a_value_of_fewest_conflicts():
    outcomes = Counter()
    for seed, csp in enumerate(PROBLEMS):
        run = repair(text=csp.text, seed=seed, max_steps=15)
        assignment, (start, *moves) = assignment_of(run.step(0)), run.steps()
        assert start["conflicts"] == len(oracle.conflicts(csp, assignment)), csp.text
        for move in moves:
            name = move["variable"]
            assert any(name in scope for scope in oracle.conflicts(csp, assignment))
            counts = {
                value: len(oracle.conflicts(csp, {**assignment, name: value}))
                for value in csp.domains[name]
            }
            assert counts[move["value"]] == min(counts.values()) == move["conflicts"]
            assignment[name] = move["value"]
            assert assignment_of(run.step(move["step"])) == assignment
        result = run.result()
        expected = ("stopped", None) if csp.broken(assignment) else ("found", assignment)
        assert (result["outcome"], result["assignment"]) == expected
        assert not result["exhaustive"]
        outcomes[result["outcome"]] += 1
    assert outcomes["found"] > 30 and outcomes["stopped"] > 30


@pytest.mark.parametrize("text", ["X: 1\nX > 1", "X Y: 1\nX != Y", "A B C: 1 2\nalldiff(A, B, C)"])
def test_it_never_says_that_a_problem_is_impossible(text):
    result = repair(text=text).result()
    assert (result["outcome"], result["steps"], result["solution_count"]) == ("stopped", 10_000, 0)
    assert "cannot tell whether there is a solution" in result["reason"]


def test_ties_are_spread_among_variables_and_values():
    runs = [
        list(repair(text="X Y: 1..4\nX + Y > 9", seed=s, max_steps=1).steps()) for s in range(400)
    ]
    moves = Counter((move["variable"], move["value"]) for _, move in runs)
    assert len(moves) == 8 and all(30 < count < 70 for count in moves.values())


def test_it_places_many_queens():
    rows = list(repair(example="queens", size=32).result()["assignment"].values())
    for slope in (-1, 0, 1):
        assert len({row + slope * column for column, row in enumerate(rows)}) == 32


@pytest.mark.parametrize(
    ("options", "order"),
    [
        ({}, "WA=red Q=blue V=blue NT=red SA=green NSW=green T=green NSW=red WA=blue"),
        (
            {"seed": 2},
            "WA=blue Q=blue V=red NT=red SA=blue NSW=blue T=blue "
            "Q=green SA=green Q=green Q=blue NSW=blue NSW=green SA=green SA=green",
        ),
        (
            {"example": "queens", "size": 5, "seed": 10**9},
            "Q1=3 Q2=3 Q3=4 Q4=3 Q5=3 Q3=1 Q1=5 Q2=2 Q5=4 Q4=1 Q4=1 Q3=5 Q3=4",
        ),
    ],
)
def test_a_seed_always_gives_the_same_run(options, order):
    """Links rely on these runs. If one changes, fix the code and leave the figures."""
    assert repair(max_steps=8, **options).result()["order"] == order.split()
