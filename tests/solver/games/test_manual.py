"""The manual's examples and figures about games are the solver's."""

import re

import pytest

from solver import solve
from tests.solver.manual import glossary_example, section, typed_example


def test_the_example_of_a_game_runs():
    [code] = re.findall(
        r"```python\n(.*?)```", section("student/python.md", "Write your own game"), re.DOTALL
    )
    assert "assert solve(" in code
    exec(code, {"__name__": "sticks"})


@pytest.mark.parametrize(("form", "value"), [("Nested lists", 3), ("Statements", 3.5)])
def test_the_examples_of_a_tree_are_read(form, value):
    text = typed_example("reference/problems/games.md", form)
    assert solve("game", text=text, algorithm="minimax").result()["value"] == value


@pytest.mark.parametrize("algorithm", ["alphabeta", "mcts"])
def test_the_reference_names_every_field(algorithm):
    run = solve("game", algorithm=algorithm)
    result = run.result()
    for title, examples in ("The result", [result, *result["moves"]]), ("The steps", run.steps()):
        named = re.findall(r"`(\w+)`", section("reference/problems/games.md", title))
        assert set().union(*examples) <= set(named)


def test_the_figures_for_move_order():
    best, listed = (solve("tictactoe", successors=way).result() for way in ("best", "listed"))
    said = f"{best['visited']:,} nodes instead of {listed['visited']:,}"
    assert said in section("student/games.md", "See what order does")


def test_the_glossarys_figures_for_monte_carlo():
    result = solve("game", algorithm="mcts").result()
    visits = max(move["visits"] for move in result["moves"])
    said = f"{visits} of its {result['leaves']} playouts on {result['move']}"
    assert said in glossary_example("mcts")
