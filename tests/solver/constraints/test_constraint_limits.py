"""Limits on a search, previews and pickles."""

import json
import pickle

import pytest

from solver import solve
from solver.constraints import log
from solver.constraints.family import CONSTRAINTS
from solver.constraints.language import limits
from solver.family import PREVIEW_STEPS, prepare

SEARCHES = [
    {"inference": "none", "solutions": "all"},
    {"inference": "forward", "values": "lcv", "solutions": "all"},
    {"inference": "mac", "solutions": "all"},
    {"algorithm": "ac3"},
    {"algorithm": "min-conflicts"},
]
every_search = pytest.mark.parametrize("search", SEARCHES, ids=lambda s: " ".join(s.values()))
SOLVABLE = "A B C: 1..4\nA != 2\nA < B\nB != C\nA + B > C + 2"
IMPOSSIBLE = "A B C D: 1..3\nalldiff(A, B, C, D)"
PIGEONS = "A B C D E F G H I J K L M N: 1..13\nalldiff(A B C D E F G H I J K L M N)"


def assert_is_the_start_of_the_whole_run(run, **options):
    longer = solve("csp", **options, max_steps=run.trace.steps + 1)
    assert list(run.steps()) == list(longer.steps())[:-1]
    same = solve("csp", **options, max_steps=run.trace.steps)
    assert run.work() == same.work()


@every_search
@pytest.mark.parametrize("text", [SOLVABLE, IMPOSSIBLE], ids=["solvable", "impossible"])
def test_a_step_limit_gives_the_first_steps_and_proves_nothing(search, text):
    whole = solve("csp", text=text, max_steps=60, **search)
    steps = list(whole.steps())
    for limit in range(whole.trace.steps):
        run = solve("csp", text=text, max_steps=limit, **search)
        result = json.loads(json.dumps(run.result()))
        assert list(run.steps()) == steps[: limit + 1]
        assert result["outcome"] == "stopped" and "step limit" in result["reason"]
        assert not result["exhaustive"] and not run.succeeded
        found = sum(step["event"] == "solution" for step in steps[: limit + 1])
        assert result["solutions"] == whole.result()["solutions"][:found]
        assert ("at least" in result["reason"]) == bool(found)
    assert solve("csp", text=text, max_steps=whole.trace.steps, **search).verdict == whole.verdict


@every_search
def test_a_time_limit_stops_a_search_even_within_a_step(search, ticking):
    for seconds in (0.001, 0.03, 0.15):
        run = solve("csp", text=PIGEONS, max_seconds=seconds, **search)
        result = run.result()
        assert result["outcome"] == "stopped" and "time limit" in result["reason"]
        assert result["seconds"] < seconds + 0.01 and not result["exhaustive"]
        assert_is_the_start_of_the_whole_run(run, text=PIGEONS, **search)


@pytest.mark.parametrize("search", [*SEARCHES[:3], SEARCHES[4]])
def test_a_search_stops_when_its_trace_is_too_large(search, monkeypatch):
    monkeypatch.setattr(log, "MAX_BYTES", 50_000)
    run = solve("csp", text=PIGEONS, **search)
    assert run.result()["outcome"] == "stopped" and "memory limit" in run.result()["reason"]
    assert run.trace.nbytes < 150_000
    monkeypatch.undo()
    assert_is_the_start_of_the_whole_run(run, text=PIGEONS, **search)


@every_search
def test_a_preview_is_the_start_of_the_run_and_says_if_there_is_more(search, ticking):
    def preview(**options):
        return CONSTRAINTS.preview(prepare("csp", {**search, **options}))

    assert preview(text="X Y: 1 2\nX < Y").finished
    assert preview(text=IMPOSSIBLE, max_steps=0).finished
    first = preview(text=PIGEONS)
    assert not first.finished and first.progress == first.trace.steps <= PREVIEW_STEPS
    assert first.search.rules == prepare("csp", search).rules
    assert_is_the_start_of_the_whole_run(first, text=PIGEONS, **search)


def test_a_result_counts_every_solution_but_lists_only_the_first_thousand():
    result = solve("csp", text="A B: 1..40", solutions="all").result()
    assert (result["solution_count"], len(result["solutions"])) == (1600, 1000)


LONGEST = "X < Y" + " + Y" * ((limits.MAX_SYMBOLS - 3) // 2)
LARGEST = {
    "small": SOLVABLE,
    "longest": f"X Y: 1..3\n{LONGEST}",
    "deepest": "X Y: 1..3\nX < " + "(" * limits.MAX_NESTING + "Y" + " + 1)" * limits.MAX_NESTING,
    "most on a pair": "X Y: 1..3\n"
    + "\n".join(f"X != Y + {n}" for n in range(limits.MAX_SYMBOLS_ON_A_PAIR // 5)),
    "most variables": " ".join(f"V{n}" for n in range(limits.MAX_VARIABLES))
    + ": 1..3\n"
    + "\n".join(f"V{n} != V{n - 1}" for n in range(1, limits.MAX_VARIABLES)),
}


@every_search
@pytest.mark.parametrize("text", LARGEST.values(), ids=list(LARGEST))
def test_searches_and_runs_survive_pickling(search, text):
    unused = pickle.loads(pickle.dumps(prepare("csp", {"text": text, "max_steps": 120, **search})))
    run = solve("csp", text=text, max_steps=120, **search)
    copy = pickle.loads(pickle.dumps(run))
    assert copy.result() == run.result()
    for other in (copy, type(run).of(unused), type(run).of(copy.search)):
        assert list(other.steps()) == list(run.steps())
