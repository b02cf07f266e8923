"""What all game searches share: the order of the moves, and the values at the leaves."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, ClassVar

from solver.errors import InputError
from solver.family import BaseAlgorithm
from solver.games.game import Game, Move, Player
from solver.games.rules import MoveOrder, Rules
from solver.games.values import Value
from solver.text.messages import Message, msg


class GameSearch(BaseAlgorithm):
    problem: Game[Any]
    rules: Rules
    parameters: ClassVar[Sequence[str]] = ("max_depth",)
    prunes: ClassVar[bool] = False
    min_plays_at_random: ClassVar[bool] = False
    samples: ClassVar[bool] = False
    """Whether it plays some games out, where the others search every line to a fixed depth."""

    def ignores(self, option: str) -> bool:
        return not self.prunes if option == "prune" else super().ignores(option)

    def player(self, state: Any) -> Player:
        """Who moves, as this search models it."""
        return self.problem.player(state)

    def chance(self, state: Any, move: Move) -> Value:
        """The probability of a move from a chance node, as this search models it."""
        return move.chance

    @property
    def moves(self) -> Callable[[Any], Sequence[Move]]:
        """Gives a state's moves in the order in which to try them."""
        match self.rules.successors:
            case MoveOrder.REVERSED:
                return lambda state: self.problem.moves(state)[::-1]
            case MoveOrder.BEST:
                return self._best_first
        return self.problem.moves

    def _best_first(self, state: Any) -> Sequence[Move]:
        game = self.problem
        moves = game.moves(state)
        if not moves or (player := self.player(state)) is Player.CHANCE:
            return moves

        def rank(move: Move) -> Value:
            guess = game.estimate(move.state) if game.moves(move.state) else game.value(move.state)
            if guess is None:
                return inf
            return -guess if player is Player.MAX else guess

        return sorted(moves, key=rank)

    @property
    def warnings(self) -> list[Message]:
        warnings = list(self.problem.warnings)
        if self.rules.successors is MoveOrder.BEST and self.problem.lacks_estimates:
            warnings.append(msg("Moves that have no estimate are tried last, in the order listed."))
        return warnings

    @property
    def evaluation(self) -> Message | None:
        """How the estimates are worked out, if this search uses any."""
        uses_estimates = self.rules.max_depth is not None or self.rules.successors is MoveOrder.BEST
        return self.problem.evaluation if uses_estimates else None

    @property
    def horizon(self) -> int:
        """The depth below which the search does not go."""
        limit, longest = self.rules.max_depth, self.problem.max_plies
        return longest if limit is None else min(limit, longest)

    def value_at_horizon(self, state: Any) -> Value:
        if self.horizon != self.rules.max_depth:
            why = msg("The game has not ended after {plies:,} moves. Give a lower depth limit.")
            raise InputError("max_depth", why.using(plies=self.horizon))
        estimate = self.problem.estimate(state)
        assert estimate is not None, "The game's check_depth has passed."
        return estimate
