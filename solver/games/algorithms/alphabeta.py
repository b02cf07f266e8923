"""Alpha-beta: minimax that skips the moves which cannot change the root's value.

`alpha` is what MAX can already get by leaving the current path, and `beta` is the same for MIN.
`minimax.py` explains the `yield`.
"""

from collections.abc import Iterable
from math import inf
from typing import Any

from solver.family import Contrast
from solver.games.algorithms.base import GameSearch
from solver.games.algorithms.minimax import Recursion, value
from solver.games.game import Game, Move
from solver.games.rules import Prune
from solver.games.values import Value
from solver.text.messages import msg


class AlphaBeta(GameSearch):
    name, title, position = "alphabeta", msg("Alpha-beta"), 2
    requirement = msg("it cannot prune chance nodes; use minimax")
    prunes = True
    contrast = Contrast(msg("Compare with minimax"), {"algorithm": "minimax"})

    def max_value(
        self, state: Any, moves: Iterable[Move], alpha: Value = -inf, beta: Value = inf
    ) -> Recursion:
        v: Value = -inf
        for move in moves:
            v = max(v, (yield value(move, alpha, beta)))
            if self.reaches(v, beta):
                return v
            alpha = max(alpha, v)
        return v

    def min_value(
        self, state: Any, moves: Iterable[Move], alpha: Value = -inf, beta: Value = inf
    ) -> Recursion:
        v: Value = inf
        for move in moves:
            v = min(v, (yield value(move, alpha, beta)))
            if self.reaches(alpha, v):
                return v
            beta = min(beta, v)
        return v

    def reaches(self, low: Value, high: Value) -> bool:
        """Courses differ on whether a tie is enough to prune."""
        return low > high if self.rules.prune is Prune.STRICT else low >= high

    @classmethod
    def suits(cls, problem: Game[Any]) -> bool:
        return not problem.has_chance

    def chance_value(self, *_: object) -> Recursion:
        """A user's game is not known to have chance nodes until the search meets one."""
        raise self.unsuited()
