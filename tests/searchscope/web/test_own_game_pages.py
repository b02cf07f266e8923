"""A teacher's game has every page, and a class with a built-in game's name keeps its own."""

import sys
from pathlib import Path

import pytest

from solver.family import FAMILIES
from solver.user_code.loading import load_problems

NIM = Path(__file__).parents[3] / "examples" / "nim.py"
PATHS = """
from solver import SimpleProblem

class Game(SimpleProblem):
    start = 0
    def successors(self, n): return [("add", n + 1, 1)]
    def is_goal(self, n): return n == 3

class TicTacToe(Game): pass
class Connect4(Game): pass
class CSP(Game): pass
class Queens(Game): pass
class Landscape(Game): pass
"""


@pytest.fixture
def serve(make_app, monkeypatch, tmp_path):
    kept = [dict(family.problems) for family in FAMILIES]
    monkeypatch.setattr(sys, "path", [*sys.path])

    def serve(source):
        (file := tmp_path / "my_games.py").write_text(source)
        load_problems(file)
        return make_app().test_client()

    yield serve
    sys.modules.pop("my_games", None)
    for family, problems in zip(FAMILIES, kept, strict=True):
        family.problems.clear()
        family.problems.update(problems)


@pytest.mark.parametrize("name", ["Nim", "Game", "TicTacToe", "Connect4"])
def test_a_teachers_game_has_every_page_under_any_name(serve, parse, name):
    get = serve(NIM.read_text().replace("class Nim", f"class {name}")).get
    kind = name.lower()
    page = parse(get(f"/{kind}?step=end").text)
    assert "A best move for MAX is 1 from C." in page["status"].text
    assert "C ||||" in page["picture"].text
    assert {"after"} == {"after", "start", "text"} & {
        each.attributes.get("name") for each in page["options"].inside
    }
    for path in ("/compare?vs_algorithm=mcts&step=7", "/export?format=svg", "/play", "/predict"):
        assert get(f"/{kind}{path}").status_code == 200
    assert get("/").status_code == get("/lessons").status_code == 200
    assert get(f"/{kind}/check").status_code in (400, 404)


def test_a_worker_finishes_a_long_search_of_a_teachers_game(serve):
    get = serve(NIM.read_text().replace("(1, 2, 4)", "(3, 3, 4)")).get
    reply = get("/api/nim?algorithm=minimax").json
    assert (reply["value"], reply["exact"]) == (1, True) and reply["steps"] > 10_000


@pytest.mark.parametrize("kind", ["game", "tictactoe", "connect4", "csp", "queens", "landscape"])
def test_a_path_problem_with_a_newer_problems_name_works_as_before(serve, parse, kind):
    get = serve(PATHS).get
    assert get(f"/api/{kind}?algorithm=bfs").json["cost"] == 3
    page = parse(get(f"/{kind}?step=1").text)
    assert page["option-heuristic"] and "Expanded" in page["status"].text
    for path in ("/compare?vs_algorithm=bfs", "/predict", "/check", "/worksheet", "/table", "/map"):
        assert get(f"/{kind}{path}").status_code == 200
    assert get("/").status_code == get("/worksheets?seed=1").status_code == 200
