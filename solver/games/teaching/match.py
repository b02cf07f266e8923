"""A game between a visitor and a search: the moves so far, and how an address spells them."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

from solver.errors import InputError
from solver.games.game import Game, Move, Player, drawn
from solver.games.problems.in_a_row import InARow
from solver.text.messages import excerpt, listed, msg

BETWEEN_MOVES = "."
MAX_MOVES, MAX_LISTED = 300, 12


class Ply(NamedTuple):
    player: Player
    code: str
    """How the address spells the move."""
    move: Move
    label: str


@dataclass(frozen=True)
class Match:
    game: Game[Any]
    visitor: Player
    dice: int = 1
    """The seed of every random move."""
    plies: tuple[Ply, ...] = ()

    @classmethod
    def replay(cls, game: Game[Any], played: str, visitor: Player | None, dice: int = 1) -> Self:
        """Unless the visitor has chosen a side, they have the first move."""
        if visitor is None:
            min_begins = game.moves(game.start) and game.player(game.start) is Player.MIN
            visitor = Player.MIN if min_begins else Player.MAX
        match = cls(game, visitor, dice)
        for code in played.replace(BETWEEN_MOVES, " ").split():
            match = match.after(code)
        return match

    @property
    def state(self) -> Any:
        return self.plies[-1].move.state if self.plies else self.game.start

    @property
    def moves(self) -> dict[str, Move]:
        """By code: a square or a column, or else the move's place from 1, since names are long."""
        moves = self.game.moves(self.state)
        if isinstance(self.game, InARow):
            return {move.name: move for move in moves}
        return {str(place): move for place, move in enumerate(moves, 1)}

    @property
    def is_over(self) -> bool:
        return not self.game.moves(self.state)

    @property
    def to_move(self) -> Player | None:
        """None if the game is over, or has gone on too long."""
        ended = self.is_over or len(self.plies) == MAX_MOVES
        return None if ended else self.game.player(self.state)

    @property
    def opponent(self) -> Player:
        return self.visitor.opponent

    @property
    def played(self) -> str:
        return BETWEEN_MOVES.join(ply.code for ply in self.plies)

    def after(self, code: str) -> Self:
        moves, player, number = self.moves, self.to_move, len(self.plies) + 1
        if not player:
            why = msg("The game is over before move {number}.", number=number)
            raise InputError("played", why)
        if code not in moves:
            free = [*moves][:MAX_LISTED] + ["…"] * (len(moves) > MAX_LISTED)
            why = msg("Move {number}, “{name}”, cannot be played. Choose one of {free}.")
            why = why.using(number=number, name=excerpt(code), free=listed(free))
            raise InputError("played", why)
        ply = Ply(player, code, moves[code], self.game.label(self.state, moves[code]))
        return replace(self, plies=(*self.plies, ply))

    def code_of(self, name: str) -> str:
        return next(code for code, move in self.moves.items() if move.name == name)

    def before(self, number: int) -> Self:
        """The match before the move with this index."""
        return replace(self, plies=self.plies[:number])

    def last_by(self, player: Player) -> int | None:
        """The index of a player's last move."""
        return max((n for n, ply in enumerate(self.plies) if ply.player is player), default=None)

    def at_random(self) -> str:
        """The draw depends only on the seed and the move's number, so Undo is no second throw."""
        draw, state = Random(f"{self.dice} {len(self.plies)}").random(), self.state
        return self.code_of(drawn(self.game.moves(state), self.game.player(state), draw).name)

    def options(self) -> dict[str, str]:
        """The game's options that start a search from here."""
        return self.game.options_after([ply.move.name for ply in self.plies]) or {}
