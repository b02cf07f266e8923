import sys
from fractions import Fraction
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from solver import InputError, solve
from solver.games.problems.connect4 import ConnectFour
from solver.games.problems.tictactoe import TicTacToe
from tests.solver.games import oracle

AIMA = Path(__file__).parents[3] / "build" / "aima"
POSITIONS = oracle.tictactoe_positions()
DRAWN = "121212343434565656212121434343656565777777"


def test_tictactoe_takes_the_reachable_boards_and_knows_their_moves():
    reachable = set(POSITIONS)
    assert len(reachable) == 5478
    for board in map("".join, product("XO.", repeat=9)):
        try:
            game = TicTacToe(board)
        except InputError as error:
            assert error.option == "start" and board not in reachable
            continue
        assert board in reachable
        moves = {int(move.name): "".join(game.rows(move.state)) for move in game.moves(game.start)}
        assert list(moves.items()) == list(oracle.tictactoe_moves(board).items())
        assert moves or game.value(game.start) == oracle.tictactoe_result(board)


@pytest.mark.parametrize("prune", ["ties", "strict"])
def test_tictactoe_s_value_and_best_line(prune):
    for board in Random(prune).sample(POSITIONS, 400):
        result = solve("tictactoe", start=board, prune=prune).result()
        value, line = oracle.tictactoe_value(board), []
        while moves := oracle.tictactoe_moves(board):
            square, board = next(m for m in moves.items() if oracle.tictactoe_value(m[1]) == value)
            line.append(str(square))
        assert (result["value"], result["line"], result["exact"]) == (value, line, True)


def test_all_of_tictactoe_fits_the_default_limits():
    result = solve("tictactoe", algorithm="minimax").result()
    assert result["visited"] == oracle.tictactoe_nodes("." * 9) == 549_946
    assert (result["value"], result["leaves"], result["exact"]) == (0, 255_168, True)


@pytest.mark.skipif(not AIMA.exists(), reason="`make test` installs aima3.")
def test_tictactoe_against_aima3(monkeypatch):
    monkeypatch.syspath_prepend(AIMA)
    monkeypatch.setitem(sys.modules, "tqdm", Mock())  # Only its tournaments show progress.
    aima = import_module("aima3.games")
    game = aima.TicTacToe()
    squares = game.initial.moves
    unfinished = [b for b in POSITIONS if oracle.tictactoe_moves(b) and b.count(".") < 8]
    for board in Random(1).sample(unfinished, 100):
        marks = {square: mark for square, mark in zip(squares, board, strict=True) if mark != "."}
        free = [square for square in squares if square not in marks]
        state = aima.GameState(oracle.tictactoe_turn(board), 0, marks, free)
        theirs = squares.index(aima.minimax_decision(state, game)) + 1
        assert solve("tictactoe", start=board).result()["move"] == str(theirs)


def connect4_estimate(played):
    fours = oracle.connect4_fours(played)
    return Fraction(sum(("O" not in four) - ("X" not in four) for four in fours), 100)


def connect4_tree(played, depth):
    node = oracle.Node(played[-1:], "min" if len(played) % 2 else "max")
    if (result := oracle.connect4_result(played)) is not None:
        node.value = result
    elif depth:
        node.children = [
            connect4_tree(played + c, depth - 1) for c in oracle.connect4_moves(played)
        ]
    else:
        node.value = connect4_estimate(played)
    return node


def random_game(random):
    played = ""
    while moves := oracle.connect4_moves(played):
        played += random.choice(moves)
    return played


def test_connect_four_s_moves_wins_draws_and_estimates():
    random, results = Random(1), set()
    for whole in [DRAWN, *(random_game(random) for _ in range(60))]:
        game = ConnectFour()
        state = game.start
        for number, column in enumerate(whole):
            moves = {move.name: move.state for move in game.moves(state)}
            assert list(moves) == oracle.connect4_moves(whole[:number])
            assert game.estimate(state) == connect4_estimate(whole[:number])
            state = moves[column]
        assert not game.moves(state) and game.value(state) == oracle.connect4_result(whole)
        assert bool(game.winning_cells(state)) == bool(game.value(state))
        results.add(game.value(state))
    assert results == {-1, 0, 1}


def test_connect_four_to_a_depth():
    random = Random(2)
    for played in ["", "4455", DRAWN[:-2], *(random_game(random)[:-3] for _ in range(6))]:
        run, tree = solve("connect4", start=played, max_depth=3), connect4_tree(played, 3)
        assert run.verdict.value == oracle.value_of(tree)
        assert list(run.verdict.line) == oracle.best_line(tree)
        assert run.result()["visited"] == len(oracle.AlphaBeta(tree).order)


@pytest.mark.parametrize(
    ("start", "why"),
    [("48", "Move 2"), ("4444444", "Move 7"), ("12121213", "over before move 8"), ("0", "Move 1")],
)
def test_connect_four_refuses_a_move_that_cannot_be_played(start, why):
    with pytest.raises(InputError, match=why) as refusal:
        solve("connect4", start=start)
    assert refusal.value.option == "start"
