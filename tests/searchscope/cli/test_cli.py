import json
import os
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from solver import solve

TRACES = """
from solver import solve
for algorithm in ("bfs", "dfs", "ucs", "greedy", "astar"):
    for kind, options in (
        ("graph", {"example": "junctions"}),
        ("graph", {"goal": "Craiova Iasi Fagaras"}),
        ("puzzle", {"max_steps": 50}),
        ("river", {}),
        ("river", {"symmetry": "off"}),
    ):
        run = solve(kind, algorithm=algorithm, **options)
        print(ascii([*run.steps(), run.result() | {"seconds": 0}]))
"""


def run(line):
    return CliRunner().invoke(main, line, catch_exceptions=False)


@pytest.mark.parametrize("command", ["solve", "steps"])
@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("graph", 0),
        ("puzzle", 0),
        ("river --symmetry off", 0),
        ("river --couples 4", 1),
        ("puzzle --start 123456870", 1),
        ("graph --max-cost 417", 1),
        ("graph --max-steps 1", 1),
        ("graph --start Paris", 2),
        ("river --boat", 2),
        ("chess", 2),
    ],
)
def test_exit_codes(command, arguments, code):
    assert run(f"{command} {arguments}").exit_code == code


def test_json_is_the_result():
    printed = json.loads(run("solve river --couples 5 --boat 3 --json").stdout)
    assert printed | {"seconds": 0} == solve("river", couples=5, boat=3).result() | {"seconds": 0}


def test_steps_are_json_lines():
    lines = run("steps graph --algorithm ucs").stdout.splitlines()
    assert list(map(json.loads, lines)) == list(solve("graph", algorithm="ucs").steps())


def test_people_get_a_table_the_solution_and_the_verdict():
    printed = run("solve graph").stdout
    assert printed.split()[:3] == ["Step", "Event", "State"]
    assert "Pitesti -> Bucharest" in printed
    assert solve("graph").result()["reason"] in printed


def test_a_long_table_is_cut_short():
    printed = run("solve river --couples 200 --boat 4").stdout
    assert len(printed.splitlines()) < 200
    assert "more" in printed


def test_bad_input_names_the_flag_on_standard_error():
    refused = run("solve graph --max-steps lots")
    assert not refused.stdout
    assert "--max-steps" in refused.stderr


def test_bad_input_is_json_when_json_was_asked_for():
    refused = run("solve puzzle --start 123 --json")
    assert (refused.exit_code, json.loads(refused.stdout)["option"]) == (2, "start")


def test_an_empty_graph_is_refused_and_not_replaced_by_an_example():
    assert run('solve graph --text ""').exit_code == 2


def test_an_unknown_option_suggests_the_nearest():
    refused = run("solve river --cuples 3")
    assert refused.exit_code == 2
    assert "Did you mean --couples" in refused.stderr


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert refused.exit_code == 2
    assert "in use" in refused.stderr


def test_a_trace_does_not_depend_on_the_hash_seed():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", TRACES], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert len(first.splitlines()) == 25
    assert first == second


def test_every_solution_is_listed():
    output = run("solve graph --example junctions --algorithm bfs --solutions all").output
    assert sum(line.endswith("→ K") for line in output.splitlines()) == 21
