"""aima3 brings its own tic-tac-toe, whose squares are in the same order as ours."""

from aima3.games import TicTacToe, minimax_decision

from bench.timing import Timed, fastest


def tictactoe() -> Timed:
    game = TicTacToe()
    seconds, square = fastest(lambda: minimax_decision(game.initial, game))
    return Timed(seconds, str(game.initial.moves.index(square) + 1))
