"""Limits, previews, pickles and very deep trees."""

import json
import pickle

import pytest

from solver import InputError, SimpleGame, solve
from solver.family import PREVIEW_STEPS, prepare
from solver.games.family import GAMES
from solver.games.run import GameRun

every_algorithm = pytest.mark.parametrize("algorithm", GAMES.algorithms)


@every_algorithm
def test_a_step_limit_gives_the_first_steps_of_the_whole_run(algorithm):
    options = {"example": "deep", "algorithm": algorithm, "playouts": 5}
    whole = solve("game", **options)
    for limit in range(whole.trace.steps + 2):
        run = solve("game", **options, max_steps=limit)
        result, cut_short = run.result(), limit < whole.trace.steps
        assert json.dumps(result, allow_nan=False)
        assert list(run.steps()) == list(whole.steps())[: limit + 1]
        assert ("step limit" in result["reason"]) == cut_short
        if cut_short and (algorithm != "mcts" or limit < 4):
            assert (result["outcome"], result["value"], result["move"]) == ("stopped", None, None)
            assert not run.succeeded and not result["exact"]
        ours, theirs = (each.step(run.trace.steps) for each in (run, whole))
        for a, b in zip(ours.path, theirs.path, strict=True):
            assert (a.status, a.known) == (b.status, b.known)
            assert [c.known for c in a.children] == [c.known for c in b.children]


@every_algorithm
def test_a_time_limit_stops_a_game_that_is_too_large(algorithm):
    options = {"algorithm": algorithm, "max_depth": 42, "playouts": 200_000, "max_seconds": 0.02}
    result = solve("connect4", **options).result()
    assert "time limit" in result["reason"] and not result["exact"]


@every_algorithm
def test_a_preview_is_the_start_of_the_run_and_says_if_there_is_more(algorithm):
    def preview(kind, **options):
        return GAMES.preview(prepare(kind, {"algorithm": algorithm, **options}))

    assert preview("game", playouts=2).finished
    assert preview("connect4", max_steps=3).finished
    large = {"max_depth": 42, "playouts": 200_000}
    first = preview("connect4", **large)
    assert not first.finished and first.progress == first.trace.steps <= PREVIEW_STEPS
    assert first.search.rules.max_steps > PREVIEW_STEPS
    again = solve("connect4", algorithm=algorithm, max_steps=first.progress, **large)
    assert list(first.steps()) == list(again.steps())


@every_algorithm
@pytest.mark.parametrize("kind", ["game", "tictactoe", "connect4"])
def test_a_run_survives_pickling(kind, algorithm):
    run = solve(kind, algorithm=algorithm, max_depth=2, successors="best", playouts=20)
    copy = GameRun(*(pickle.loads(pickle.dumps(x)) for x in (run.search, run.trace, run.verdict)))
    assert copy.result() == run.result() and list(copy.steps()) == list(run.steps())


@every_algorithm
def test_a_chain_ten_thousand_deep(algorithm):
    text = "".join(f"n{n}: n{n + 1}\n" for n in range(10_000)) + "value(n10000) = 7"
    run = solve("game", text=text, algorithm=algorithm, playouts=5, arrange="best")
    result = pickle.loads(pickle.dumps(run)).result()
    assert (result["value"], result["evaluated"][0]) == (7, "n10000")
    if algorithm == "mcts":
        assert run.step(3).played_out[-1].depth == 10_000
    else:
        assert len(run.step(10_001).windows) == 10_001
    assert run.problem.fewest_leaves == 1


class Endless(SimpleGame):
    start = 0

    def player(self, state):
        return "min" if state % 2 else "max"

    def successors(self, state):
        return [("on", state + 1), ("far", state + 3)]

    def estimate(self, state):
        return 0


@every_algorithm
def test_an_endless_game_asks_for_a_depth_limit(algorithm):
    with pytest.raises(InputError, match="has not ended after 2,000 moves") as refusal:
        solve(Endless(), algorithm=algorithm)
    assert refusal.value.option == "max_depth"
    assert not solve(Endless(), algorithm=algorithm, max_depth=3).result()["exact"]
