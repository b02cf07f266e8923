import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

import searchscope
from examples.jugs import Jugs
from examples.wrong_rows import WrongRows
from searchscope.assets import ROOT
from searchscope.explorer.frame import frame_classes
from searchscope.exports import notebook
from solver import InputError, Problem, SimpleProblem, solve, speaking
from solver.family import FAMILIES, prepare, run_search
from tests.notebooks import player_in, shown
from tests.searchscope.collatz_family import SEQUENCES, SequenceFrame


def player(*runs, **options):
    [output] = shown(*runs, **options)
    return player_in(output)


def test_importing_the_package_imports_nothing_else():
    code = "import sys; old = {*sys.modules}; import searchscope; print({*sys.modules} - old)"
    new = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert new.strip() == "{'searchscope'}"


def test_a_player_is_one_small_output_that_is_the_same_each_time():
    [output] = shown(run := solve("graph"))
    assert output["text/plain"] == repr(run)
    assert len(output["text/html"]) < 20_000
    assert player_in(output).count("</template>") == 7
    assert shown(solve("graph")) == [output]


@pytest.mark.parametrize("ipython", [None, SimpleNamespace(get_ipython=object)])
def test_show_says_that_it_needs_a_notebook(monkeypatch, ipython):
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    with pytest.raises(RuntimeError, match="needs a Jupyter notebook"):
        searchscope.show(solve("graph"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vs": "ucs"}, "Give a run, which solve.. returns, not str"),
        ({"vs": solve("river")}, "same kind of problem"),
        ({"frist": 1}, "Did you mean first"),
        ({"format": "svg"}, "no option"),
        ({"first": 7}, "The run ends at step 6"),
        ({"stage": "states"}, "not a picture"),
    ],
)
def test_a_bad_argument_is_named(options, words):
    with pytest.raises(InputError, match=words) as raised:
        shown(solve("graph"), **options)
    assert [raised.value.option] == list(options)


def test_a_result_is_not_a_run():
    with pytest.raises(InputError, match="not dict"):
        shown(solve("graph").result())


def test_the_options_are_those_of_the_export():
    run = solve("graph")
    assert "steps 2 to 4 of 6" in player(run, first=2, last=4)
    assert "Move 4 of 4" in player(run, move=0)
    assert "Neamt" in player(run)
    assert "Neamt" not in player(run, stage="tree", skipped=True)


@pytest.mark.parametrize("limit", ["MAX_PACKED_BYTES", "MAX_UNPACKED_BYTES"])
@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({}, "0 to 0"),
        ({"first": 2}, "2 to 2"),
        ({"last": "end"}, "6 to 6"),
        ({"first": 1, "last": 5}, "1 to 5"),
    ],
)
def test_a_large_player_is_shortened_at_an_end_not_given(monkeypatch, limit, options, steps):
    monkeypatch.setattr(notebook, limit, 1)
    assert f"Part of the run: steps {steps} of 6." in player(solve("graph"), **options)


def test_the_end_of_a_long_run_is_small_and_in_order():
    run = solve("grid", example="random", size=512, algorithm="ucs")
    [output] = shown(run, last="end")
    assert len(output["text/html"]) < 500_000
    assert f"Step {run.trace.steps} of" in player_in(output).split("</template>")[-2]


def test_a_users_problems_can_be_compared():
    assert "Jugs: A* against Depth-first" in player(solve(Jugs()), solve(Jugs(), algorithm="dfs"))
    assert "B: A*, Heuristic: Manhattan" in player(solve(WrongRows()), solve("puzzle"))


def test_a_users_problem_may_have_a_built_in_name():
    class Puzzle(SimpleProblem):
        start = "here"

        def successors(self, state):
            return [("go", "there", 1)]

        def is_goal(self, state):
            return state == "there"

    assert "Expanded <b>here</b>" in player(solve(Puzzle()))


def test_a_problem_needs_no_kind_or_title():
    class Counting(Problem):
        start = 0

        def moves(self, state):
            return [(state + 1, 1)]

        def is_goal(self, state):
            return state == 2

    assert "Expanded <b>1</b>" in player(solve(Counting(), algorithm="bfs"))


def test_another_family_has_a_player(monkeypatch):
    monkeypatch.setitem(frame_classes(), SEQUENCES.name, SequenceFrame)
    monkeypatch.setattr("solver.family.FAMILIES", [*FAMILIES, SEQUENCES])
    assert "It ends at 1." in player(run_search(prepare("collatz", {})))


def test_a_player_is_in_the_language_spoken():
    with speaking("ja"):
        japanese = player(solve("graph"))
    assert '<html lang="ja"' in japanese
    assert "Expanded" not in japanese


def test_the_example_has_no_outputs():
    cells = json.loads((ROOT / "examples/notebook.ipynb").read_text("utf-8"))["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
