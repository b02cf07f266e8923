"""The knight's tour, held to a checker that reads only the names of squares."""

from itertools import pairwise, product

import pytest

from solver import InputError, solve
from solver.algorithms import ALGORITHMS


def board(size):
    return [f"{file}{rank + 1}" for file, rank in product("abcdefghijklmnop"[:size], range(size))]


def is_tour(path, size):
    leaps = [{abs(ord(a[0]) - ord(b[0])), abs(int(a[1:]) - int(b[1:]))} for a, b in pairwise(path)]
    return sorted(path) == sorted(board(size)) and all(leap == {1, 2} for leap in leaps)


@pytest.mark.parametrize("size", range(5, 13))
def test_a_tour_from_every_square_that_has_one(size):
    for index, start in enumerate(board(size)):
        run = solve("knight", size=size, start=start, max_steps=300)
        if size % 2 and index % 2:
            assert (run.verdict.outcome, run.trace.steps) == ("unreachable", 0)
            assert "colour" in str(run.verdict.reason)
        else:
            path = run.result()["path"]
            assert is_tour(path, size)
            assert path[0] == start


@pytest.mark.parametrize("size", [1, 16])
def test_the_smallest_and_largest_boards(size):
    assert is_tour(solve("knight", size=size).result()["path"], size)


@pytest.mark.parametrize("strategy", ["warnsdorff", "plain"])
@pytest.mark.parametrize("size", [2, 3, 4])
def test_small_boards_have_no_tour(size, strategy):
    runs = [solve("knight", size=size, start=start, strategy=strategy) for start in board(size)]
    assert {run.verdict.outcome for run in runs} == {"unreachable"}


def test_spotting_stranded_squares_loses_none_of_the_1728_tours_of_5x5():
    counts = {}
    for start in ("a1", "c1", "b2", "c3"):
        result = solve("knight", size=5, start=start, solutions="all").result()
        assert result["complete"]
        assert all(is_tour(path, 5) for path in result["solutions"])
        counts[start] = len(set(map(tuple, result["solutions"])))
    assert counts == {"a1": 304, "c1": 56, "b2": 56, "c3": 64}


def test_plain_search_tries_leaps_clockwise():
    run = solve("knight", size=5, start="c3", strategy="plain", max_steps=1)
    assert list(run.steps())[1]["added"] == ["d5", "e4", "e2", "d1", "b1", "a2", "a4", "b5"]
    assert is_tour(solve("knight", size=5, strategy="plain").result()["path"], 5)


@pytest.mark.parametrize("strategy", ["warnsdorff", "plain"])
def test_every_dead_end_has_a_reason(strategy):
    run = solve("knight", size=5, strategy=strategy, solutions="all", max_steps=2000)
    knight = run.problem
    stuck = [s for s in run.trace.states if not knight.moves(s) and not knight.is_goal(s)]
    assert stuck
    assert [state for state in run.trace.states if knight.dead_end(state)] == stuck


@pytest.mark.parametrize("algorithm", sorted(ALGORITHMS.keys() - {"bidirectional"}))
def test_each_algorithm_finds_a_tour(algorithm):
    assert is_tour(solve("knight", size=5, start="c3", algorithm=algorithm).result()["path"], 5)


def test_bidirectional_search_is_refused():
    with pytest.raises(InputError, match="known in advance"):
        solve("knight", algorithm="bidirectional")


@pytest.mark.parametrize("start", ["C3", " c 3 ", "\uff43\uff13", "c,3"])
def test_a_square_as_people_type_it(start):
    assert solve("knight", start=start).result()["path"][0] == "c3"


@pytest.mark.parametrize("start", ["i1", "a9", "a0", "11", "a1 b3"])
def test_a_square_off_the_board_is_refused(start):
    with pytest.raises(InputError, match="from a1 to h8"):
        solve("knight", start=start)
