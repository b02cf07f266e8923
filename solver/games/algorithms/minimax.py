"""Minimax and expectimax.

Read `(yield value(move))` as the recursive call `value(move)`. The recorder makes the call on a
stack of its own, so a search can stop after any step, and no tree is too deep for it. It also
deals with a leaf, and chooses between `max_value`, `min_value` and `chance_value`.
"""

from collections.abc import Generator, Iterable
from fractions import Fraction
from math import inf
from typing import Any

from solver.games.algorithms.base import GameSearch
from solver.games.game import Move, Player
from solver.games.values import Value
from solver.text.messages import msg

Call = tuple[Any, ...]
Recursion = Generator[Call, Value, Value]


def value(*move_and_bounds: Any) -> Call:
    return move_and_bounds


class Minimax(GameSearch):
    name, title, position = "minimax", msg("Minimax"), 1

    def max_value(self, state: Any, moves: Iterable[Move]) -> Recursion:
        v: Value = -inf
        for move in moves:
            v = max(v, (yield value(move)))
        return v

    def min_value(self, state: Any, moves: Iterable[Move]) -> Recursion:
        v: Value = inf
        for move in moves:
            v = min(v, (yield value(move)))
        return v

    def chance_value(self, state: Any, moves: Iterable[Move]) -> Recursion:
        v: Value = 0
        for move in moves:
            v += self.chance(state, move) * (yield value(move))
        return v


class Expectimax(Minimax):
    """Minimax against an opponent who picks a move at random, so MIN is a chance node."""

    name, title, position = "expectimax", msg("Expectimax"), 3
    min_plays_at_random = True
    min_value = Minimax.chance_value

    def player(self, state: Any) -> Player:
        player = self.problem.player(state)
        return Player.CHANCE if player is Player.MIN else player

    def chance(self, state: Any, move: Move) -> Value:
        if self.problem.player(state) is Player.MIN:
            return Fraction(1, len(self.problem.moves(state)))
        return move.chance
