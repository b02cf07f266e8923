"""Many seeds at once, and the textbook's figures for eight queens."""

from statistics import mean

import pytest

from solver import solve


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("queens", {"size": 6, "sideways": 2, "restarts": 1}),
        ("queens", {"size": 6, "sideways": 50, "max_steps": 4}),
        ("queens", {"start": "1,1,1,1,1", "algorithm": "annealing", "cooling": 0.9}),
        ("landscape", {}),
        ("landscape", {"algorithm": "annealing", "max_steps": 10}),
    ],
)
def test_trials_are_the_runs_of_single_seeds(kind, options):
    run = solve(kind, seed=7, trials=60, **options)
    singles = {seed: solve(kind, seed=seed, **options).result() for seed in range(7, 67)}
    _, *trials = run.steps()
    assert [(trial["seed"], trial["outcome"], trial["steps"]) for trial in trials] == [
        (seed, single["outcome"], single["steps"]) for seed, single in singles.items()
    ]
    won = [single["steps"] for single in singles.values() if single["outcome"] == "found"]
    lost = [single["steps"] for single in singles.values() if single["outcome"] != "found"]
    result = run.result()
    assert (result["successes"], result["success_rate"]) == (len(won), len(won) / 60)
    assert result["mean_steps_to_succeed"] == pytest.approx(mean(won))
    assert result["mean_steps_to_fail"] == pytest.approx(mean(lost))
    assert result["interval"][0] < result["success_rate"] < result["interval"][1]
    assert ("step limit" in result["reason"]) == ("max_steps" in options)


def test_hill_climbing_solves_fourteen_percent_of_eight_queens():
    result = solve("queens", trials=4000, max_seconds=300).result()
    assert result["success_rate"] == pytest.approx(0.14, abs=0.015)
    assert (round(result["mean_steps_to_succeed"]), round(result["mean_steps_to_fail"])) == (4, 3)


def test_a_hundred_sideways_moves_raise_that_to_ninety_four_percent():
    result = solve("queens", trials=1500, sideways=100, max_seconds=300).result()
    assert result["success_rate"] == pytest.approx(0.94, abs=0.015)
    assert result["mean_steps_to_succeed"] == pytest.approx(21, rel=0.15)
    assert result["mean_steps_to_fail"] == pytest.approx(64, rel=0.15)
