"""Limits on a local search, previews and pickles."""

import json
import pickle

import pytest

from solver import solve
from solver.family import prepare
from solver.local import traces
from solver.local.family import LOCAL

# Three queens have no solution, so only a limit ends these.
ENDLESS = [{"size": 3, "restarts": 10**6}, {"size": 3, "algorithm": "annealing", "cooling": 1}]
MANY_TRIALS = {"size": 4, "trials": 100_000}


@pytest.mark.parametrize(
    "options", [{}, {"restarts": 99}, {"algorithm": "annealing", "cooling": 0.9}]
)
def test_a_step_limit_gives_the_first_steps_of_the_whole_run(options):
    whole = solve("queens", **options)
    for limit in range(whole.trace.steps):
        run = solve("queens", max_steps=limit, **options)
        result = json.loads(json.dumps(run.result()))
        assert list(run.steps()) == list(whole.steps())[: limit + 1]
        assert result["outcome"] == "stopped" and "step limit" in result["reason"]
    assert solve("queens", max_steps=whole.trace.steps, **options).verdict == whole.verdict


@pytest.mark.parametrize("options", [*ENDLESS, MANY_TRIALS, {**ENDLESS[0], "trials": 2}])
def test_a_time_limit_stops_a_run_and_even_a_trial(options, ticking):
    run = solve("queens", max_seconds=0.1, **options)
    result = run.result()
    assert result["outcome"] == "stopped" and "time limit" in result["reason"]
    assert result["seconds"] < 0.11 and not run.succeeded
    if options.get("trials") == 2:
        assert (result["trials"], result["success_rate"]) == (0, None)


@pytest.mark.parametrize("options", ENDLESS)
def test_a_run_stops_when_its_trace_is_too_large(options, monkeypatch):
    monkeypatch.setattr(traces, "MAX_STEPS_KEPT", 50)
    result = solve("queens", **options).result()
    assert (result["outcome"], result["steps"]) == ("stopped", 50)
    assert "memory limit" in result["reason"]


@pytest.mark.parametrize("options", [*ENDLESS, MANY_TRIALS])
def test_a_preview_is_the_start_of_the_run_and_says_if_there_is_more(options, ticking):
    assert LOCAL.preview(prepare("queens", {})).finished
    first = LOCAL.preview(prepare("queens", options))
    assert not first.finished and first.progress == first.trace.steps > 0
    longer = solve("queens", max_seconds=0.5, **options)
    assert list(first.steps()) == list(longer.steps())[: first.progress + 1]


@pytest.mark.parametrize("kind", LOCAL.problems)
@pytest.mark.parametrize("algorithm", LOCAL.algorithms)
@pytest.mark.parametrize("trials", [None, 3])
def test_a_run_survives_pickling(kind, algorithm, trials):
    run = solve(kind, algorithm=algorithm, trials=trials, cooling=0.9)
    copy = pickle.loads(pickle.dumps(run))
    assert copy.result() == run.result()
    assert list(copy.steps()) == list(type(run).of(copy.search).steps()) == list(run.steps())
