"""What must hold of every problem under every algorithm, including any that is added."""

from itertools import pairwise

import pytest

from solver import InputError, solve
from solver.algorithms import ALGORITHMS
from solver.analysis.step import Step
from solver.problems import PROBLEMS


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_pair_is_refused_with_a_reason_or_searched_and_drawn(visit, kind, algorithm):
    options = {"algorithm": algorithm, "max_steps": 150}
    problem = solve(kind, max_steps=0).problem
    if not ALGORITHMS[algorithm].suits(problem):
        with pytest.raises(InputError, match=str(ALGORITHMS[algorithm].requirement)):
            solve(kind, **options)
        return
    run = solve(kind, **options)
    for step in range(run.trace.steps):
        assert Step(run.search, run.trace, step).frontier(1) == [run.trace.taken[step + 1]]
    if path := run.verdict.path:
        assert path.states[0] == problem.start
        assert problem.is_goal(path.states[-1])
        for (state, g), (after, onward) in pairwise(zip(path.states, path.costs, strict=True)):
            assert (after, onward - g) in list(problem.moves(state))
    else:
        assert run.verdict.outcome == "stopped"
    assert str(run.verdict.reason) in visit(f"/{kind}", **options, step="end")["status"].text
