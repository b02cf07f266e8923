"""`test`, and `check --code`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from searchscope.cli import main

SEARCHES = Path(__file__).parents[2] / "own_searches"
RIGHT, WRONG = f"{SEARCHES}/right.py:", f"{SEARCHES}/wrong.py:"


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_right_code_exits_with_0_and_what_it_prints_stays_out_of_the_json():
    code = RIGHT + "bfs_prints_start_and_asks_before_testing"
    result = run("test", code, "--algorithm", "bfs", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["correct"], report["tried"]) == (0, True, 353)
    assert "failure" not in report and result.stderr == report["output"] != ""


def test_wrong_code_exits_with_1_and_its_graph_can_be_searched():
    arguments = "test", WRONG + "astar_h_added_into_g", "--algorithm", "astar"
    said, failure = run(*arguments), json.loads(run(*arguments, "--json").stdout)["failure"]
    assert said.exit_code == 1 and "adds h into g" in said.stdout and "start = S" in said.stdout
    watched = run("check", "graph", "--text", failure["text"], "--code", arguments[1], "--json")
    assert json.loads(watched.stdout)["path"] == failure["path"]


def test_check_names_the_line_and_the_flags_that_would_make_it_right():
    code = "--code", RIGHT + "ucs_oldest_first"
    said = run("check", "graph", *code)
    assert said.exit_code == 1 and "of right.py" in said.stdout and "--algorithm ucs" in said.stdout
    assert run("check", "graph", "--algorithm", "ucs", *code).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "option"),
    [
        (["test", RIGHT + "bfs_early_goal"], "algorithm"),
        (["test", RIGHT + "bfs_early_goal", "--algorithm", "idastar"], "algorithm"),
        (["test", RIGHT + "bfs_early_goal", "--algorithm", "bfs", "--rules", "mine"], "rules"),
        (["test", RIGHT + "bfs_early_goal", "--algorithm", "bfs", "--estimates", "x"], "estimates"),
        (["test", RIGHT + "x", "--algorithm", "iddfs", "--repeats", "closed"], "repeats"),
        (["test", RIGHT + "nothing", "--algorithm", "bfs"], "code"),
        (["test", RIGHT[:-1], "--algorithm", "bfs"], "code"),
        (["test", "absent.py:search", "--algorithm", "bfs"], "code"),
        (["check", "graph", "--code", "absent.py:search"], "code"),
        (["check", "graph", "--code", RIGHT + "bfs_early_goal", "--answer", "Arad"], "answer"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_option(arguments, option):
    result = run(*arguments, "--json")
    assert (result.exit_code, json.loads(result.stdout)["option"]) == (2, option)
