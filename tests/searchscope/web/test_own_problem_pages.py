"""Every page copes with a built-in problem whose moves a user has changed."""

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from solver import GraphProblem, GridProblem, Puzzle, River
from solver.problems import PROBLEMS


class Leaping(GridProblem):
    def moves(self, cell):
        return [*super().moves(cell), *[(self.goal, 3 * self.scale)] * (cell == self.start)]


class Flying(GraphProblem):
    def moves(self, node):
        return [*super().moves(node), ("Bucharest", 9 * self.scale)]


class Solving(Puzzle):
    def moves(self, board):
        return [*super().moves(board), (self.goal, 2)]


@pytest.mark.parametrize("changed", [Leaping, Flying, Solving])
@pytest.mark.parametrize(
    "path", ["?step=1", "?move=1", "/predict", "/check", "/worksheet?key=on", "/export?format=csv"]
)
def test_a_page_opens(make_app, monkeypatch, changed, path):
    monkeypatch.setitem(PROBLEMS, changed.kind, changed)
    joint = "&" if "?" in path else "?"
    with make_app().test_client().get(f"/{changed.kind}{path}{joint}algorithm=ucs") as response:
        assert response.status_code == 200


class Cooking(River):
    """Its members have the names of hooks that only the built-in problems use."""

    form_hints = shown_if_given = None

    def __init__(self):
        super().__init__()
        self.preparation = "none"

    def answers_to(self, state, name):
        return False


def test_a_users_members_may_have_the_names_of_the_pages_hooks(make_app, monkeypatch):
    monkeypatch.setitem(PROBLEMS, "river", Cooking)
    monkeypatch.setattr(Cooking, "preparation", "none", raising=False)
    client = make_app().test_client()
    assert client.get("/api/river").json["guaranteed"]
    assert client.get("/api/river/check?answer=3,3,L").json["first_difference"] == 2
    assert client.get("/river/play").status_code == 200
    assert CliRunner().invoke(main, "solve river").exit_code == 0
