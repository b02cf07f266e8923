"""Every page copes with a built-in problem whose moves a user has changed."""

import pytest

from solver import GraphProblem, GridProblem, Puzzle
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
