"""A teacher's own game, as a `SimpleGame`."""

import json
import math
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import count, product
from pathlib import Path

import pytest

from examples.nim import Nim
from solver import InputError, SimpleGame, solve
from solver.family import FAMILIES, family_of
from solver.games.adapter import build_game
from solver.games.family import GAMES
from solver.user_code.loading import load_problems
from tests.solver.games import oracle

EXAMPLES = Path(__file__).parents[3] / "examples"


class Countdown(SimpleGame):
    start = 2

    def player(self, state):
        return "min" if state % 2 else "max"

    def successors(self, state):
        return [("down", state - 1)] if state else []

    def value(self, state):
        return 1


def countdown(**members):
    return type("Mine", (Countdown,), members)()


def moving(*moves):
    return lambda self, state: list(moves) if state else []


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_nim_is_won_when_the_nim_sum_is_not_zero(algorithm):
    for heaps in product(range(3), range(3), range(4)):
        nim = Nim()
        nim.start = heaps, "max"
        run = solve(nim, algorithm=algorithm)
        wins = oracle.first_player_wins_nim(heaps)
        assert (run.verdict.value, run.result()["exact"]) == (1 if wins else -1, True)
        if wins:
            left, _ = run.step(run.trace.steps).root.choice.state
            assert not oracle.first_player_wins_nim(left)


def test_nim_on_the_command_line():
    words = ["solve", "--problem", EXAMPLES / "nim.py", "nim", "--json"]
    printed = subprocess.check_output([sys.executable, "-m", "searchscope", *words], timeout=60)
    assert json.loads(printed)["move"] == "1 from C"


def test_a_search_can_start_after_some_moves_and_be_pickled():
    after = build_game(Nim, "").options_after(["1 from C", "2 from B"])
    game = pickle.loads(pickle.dumps(build_game(Nim, after["after"])))
    assert game.start == ((1, 0, 3), "max")
    with pytest.raises(InputError, match="no move number “9”"):
        build_game(Nim, "9")


WRONG = [
    ({"start": [2]}, "cannot be hashed"),
    ({"start": object()}, "ever equal"),
    ({"start": lambda self: 2}, "needs a start"),
    ({"player": SimpleGame.player}, "no method player"),
    ({"player": "max"}, "player must be a method"),
    ({"player": lambda self, state: "X"}, "gave 'X'"),
    ({"player": lambda self, state: None}, "gave None"),
    ({"successors": SimpleGame.successors}, "no method successors"),
    ({"successors": lambda self: []}, "successors must be a method"),
    ({"successors": lambda self, state: None}, "must yield its moves"),
    ({"successors": lambda self, state: {("a", 0)}}, "must yield its moves"),
    ({"successors": lambda self, state: 1 / 0}, "line .* raised ZeroDivisionError"),
    ({"successors": moving(0)}, "gave 0, not"),
    ({"successors": moving((0, "a"))}, "name as text"),
    ({"successors": moving(("a", [0]))}, "cannot be hashed"),
    ({"successors": moving(("a", 0), ("a", 0))}, "same name"),
    ({"successors": moving(("a", 0, 0.33), ("b", 0, 0.66))}, "add up to 1"),
    ({"successors": moving(("a", 0, -1), ("b", 0, 2))}, "0 or more"),
    ({"successors": moving(("a", 0, "1/2"), ("b", 0, "1/2"))}, "must be a number"),
    ({"n": count(), "successors": lambda s, x: [(f"{next(s.n)}", 0)] * bool(x)}, "different moves"),
    ({"value": SimpleGame.value}, "no method value"),
    *(
        ({"value": lambda self, state, given=given: given}, "must be a number")
        for given in (None, "1", math.inf, math.nan, Decimal("nan"), 10**400)
    ),
    ({"value": lambda self, state: sys.exit()}, "SystemExit"),
    ({"estimate": 0}, "estimate must be a method"),
    ({"estimate": lambda self, state: None, "default_depth": 1}, "estimate is None"),
    ({"draw": 0}, "draw must be a method"),
    *(({"value_range": ends}, "value_range") for ends in (5, (1, 2, 3), (1, -1), (0, math.inf))),
    *(({"default_depth": depth}, "default_depth cannot be") for depth in ("3", -1)),
    ({"default_algorithm": "alpha-beta"}, "default_algorithm cannot be"),
]


@pytest.mark.parametrize(("members", "why"), WRONG, ids=[why for _, why in WRONG])
def test_a_wrong_class_is_told_what_is_wrong(members, why):
    with pytest.raises(InputError, match=why) as refusal:
        solve(countdown(**members))
    assert refusal.value.option == "problem"


def test_a_depth_limit_needs_an_estimate():
    with pytest.raises(InputError, match="needs estimates"):
        solve(Countdown(), max_depth=1)
    game = Countdown()
    game.estimate = lambda state: 0.1
    assert solve(game, max_depth=1).verdict.value == Fraction(1, 10)


@pytest.mark.parametrize("algorithm", GAMES.algorithms)
def test_members_with_other_names_do_no_harm(algorithm):
    names = ["moves", "label", "warnings", "settings", "prepare", "nbytes", "position", "recipe"]
    names += ["has_chance", "max_plies", "start_name", "evaluation", "check_depth", "shared"]
    game = countdown(**dict.fromkeys(names, "mine"))
    game.kind = game.title = game.options = 3
    run = solve(game, algorithm=algorithm)
    assert run.result()["line"][0] == "down" and not run.warnings and run.nbytes
    assert run.problem.kind == "mine"


@pytest.mark.parametrize(
    ("chances", "mean"),
    [
        ([None] * 6, Fraction(5, 2)),
        ([1 / 3, 2 / 3], Fraction(2, 3)),
        ([0.1, 0.2, 0.7], Fraction(8, 5)),
        ([Decimal("0.25"), Fraction(3, 4)], Fraction(3, 4)),
        ([math.comb(12, k) * 0.3**k * 0.7 ** (12 - k) for k in range(13)], pytest.approx(3.6)),
    ],
)
def test_chance_moves(chances, mean):
    throws = [(str(n), n, *filter(None, [chance])) for n, chance in enumerate(chances)]
    game = countdown(
        start="throw",
        player=lambda self, state: "chance",
        successors=lambda self, state: throws if state == "throw" else [],
        value=lambda self, state: state,
    )
    assert solve(game, algorithm="minimax").verdict.value == mean
    with pytest.raises(InputError, match="cannot prune chance nodes"):
        solve(game)


def test_tiny_values_stay_apart():
    game = countdown(
        successors=lambda self, state: [("slow", 50), ("quick", 40)] if state == 2 else [],
        value=lambda self, state: 0.5**state,
    )
    assert solve(game).result()["move"] == "quick"


def test_monte_carlo_says_if_the_values_are_outside_their_range():
    def reason(**members):
        game = countdown(value=lambda self, state: 100, **members)
        return solve(game, algorithm="mcts").result()["reason"]

    assert "value_range of −1 to 1" in reason()
    assert "value_range" not in reason(value_range=(0, 100))


SOURCES = {
    "SimpleGame": """
    start = 1
    def player(self, state): return "max"
    def successors(self, state): return [("mine", 0)] if state else []
    def value(self, state): return 1
""",
    "SimpleProblem": """
    start = 1
    def successors(self, state): return [("mine", 0, 1)]
    def is_goal(self, state): return state == 0
""",
}


@pytest.fixture
def load(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    built_in = [(family.problems, dict(family.problems)) for family in FAMILIES]
    yield load_problems
    for problems, as_it_was in built_in:
        problems.clear()
        problems.update(as_it_was)


@pytest.mark.parametrize("base", SOURCES)
@pytest.mark.parametrize("name", ["Game", "TicTacToe", "Connect4"])
def test_a_user_s_class_may_take_a_built_in_game_s_name(load, tmp_path, name, base):
    file, kind = tmp_path / f"my_{name}_{base}.py", name.lower()
    file.write_text(f"from solver import {base}\nclass {name}({base}):{SOURCES[base]}")
    assert load(file) == [kind]
    assert (family_of(kind) is GAMES) == (base == "SimpleGame")
    assert solve(kind).result()["line" if base == "SimpleGame" else "actions"] == ["mine"]
