import json

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from solver.problems.puzzle import patterns

LONG = {
    "start": "0,11,10,9/8,7,6,5/4,3,1,2",
    "algorithm": "idastar",
    "heuristic": "patterns",
}


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEARCHSCOPE_CACHE", str(tmp_path))


def test_a_worker_builds_the_tables_while_the_page_shows_a_bar(
    empty_cache, make_app, parse, monkeypatch
):
    monkeypatch.setattr(patterns, "build_and_save", None)  # A worker has its own copy.
    client = make_app().test_client()

    def visit(path, **view):
        response = client.get(path, query_string=LONG | view)
        assert response.status_code == 200
        return parse(response.text)

    assert client.get("/").status_code == 200
    waiting = visit("/puzzle")
    assert waiting.having("aria-label", "Pattern tables")
    assert "data-pending" in waiting["moment"].attributes
    assert "h =" not in waiting["picture"].text
    for view in ({"panel": "tree"}, {"panel": "heuristic"}, {"part": "3"}, {"move": "2"}):
        visit("/puzzle/frame", **view)
    visit("/puzzle/compare", vs_algorithm="astar", vs_max_steps="5")

    result = client.get("/api/puzzle", query_string=LONG).json
    end = visit("/puzzle", step="end")
    assert not end.having("aria-label", "Pattern tables")
    assert result["warnings"][0] in end["status"].text and "proven cheapest" in end["status"].text
    assert len(end.having("role", "cell")) == 3 * len(result["rounds"])
    assert (
        f"Move {result['cost']} of {result['cost']}"
        in visit("/puzzle", move="end")["position"].text
    )


def test_the_command_shows_the_building_once_and_apart_from_the_result(empty_cache):
    command = ["solve", "puzzle", "--heuristic", "patterns", "--json"]
    first, second = (CliRunner().invoke(main, command) for _ in range(2))
    assert json.loads(first.stdout)["cost"] == json.loads(second.stdout)["cost"] == 6
    assert (first.stderr, second.stderr) == ("Building the pattern tables, once\n", "")


def test_the_command_summarises_the_rounds_of_a_long_search():
    flags = [f"--{name}={value}" for name, value in LONG.items()]
    printed = CliRunner().invoke(main, ["solve", "puzzle", *flags]).stdout
    assert "Round  Bound  Expanded" in printed
    assert "Too long to record: the first 1,000 of" in printed


def test_a_search_is_not_cancelled_under_a_page_that_is_waiting_for_it(make_app, parse):
    client = make_app(PATIENCE_SECONDS=0.01).test_client()
    end = parse(client.get("/puzzle?start=867254301&step=end").text)
    assert "proven cheapest" in end["status"].text
