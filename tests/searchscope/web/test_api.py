import json

import pytest

from solver import solve
from solver.problems import PROBLEMS
from tests.solver.checker import check_river

each_problem = pytest.mark.parametrize("kind", PROBLEMS)


@each_problem
def test_the_result_is_the_librarys(client, kind):
    expected = solve(kind).result()
    assert client.get(f"/api/{kind}").json | {"seconds": 0} == expected | {"seconds": 0}


@each_problem
def test_steps_are_json_lines(client, kind):
    steps = [json.loads(line) for line in client.get(f"/api/{kind}/steps").text.splitlines()]
    assert steps == list(solve(kind).steps())
    assert steps[0].keys() >= {"step", "state", "g", "h", "added", "frontier_size"}


def test_no_path_is_an_answer_and_not_an_error(client):
    response = client.get("/api/river?couples=4")
    assert (response.status_code, response.json["outcome"]) == (200, "unreachable")


def test_a_long_run_is_waited_for(client):
    check_river(client.get("/api/river?couples=300&boat=4").json, 300, 4)


def test_a_blank_option_is_not_given(client):
    assert client.get("/api/graph?start=&max_cost=%20&algorithm=").json["cost"] == 418


@pytest.mark.parametrize("route", ["", "/steps"])
@pytest.mark.parametrize(
    ("kind", "query", "option", "words"),
    [
        ("puzzle", "start=123", "start", "cells"),
        ("river", "couples=0", "couples", "from 1"),
        ("river", "cuples=3", "cuples", "Did you mean couples"),
        ("graph", "text=S->G%0AS->A+-1", "text", "Line 2"),
        ("graph", "goal=Paris", "goal", "Paris"),
        ("graph", "example=romania&text=S->G", "example", "not both"),
        ("graph", "text=S->G&start=S&goal=G&heuristic=straight-line", "heuristic", "position"),
    ],
)
def test_bad_input_is_400_and_names_the_option(client, route, kind, query, option, words):
    response = client.get(f"/api/{kind}{route}?{query}")
    assert (response.status_code, response.json["option"]) == (400, option)
    assert words in response.json["error"]


def test_an_unknown_problem_is_404_in_json(client):
    response = client.get("/api/chess")
    assert (response.status_code, list(response.json)) == (404, ["error"])


def test_health(client):
    assert client.get("/healthz").json == {"status": "ok"}
