"""What a game search needs to know about a game."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from solver.family import BaseProblem
from solver.games.values import Value
from solver.text.messages import Message, msg

State = TypeVar("State")


class Player(StrEnum):
    MAX = auto()
    MIN = auto()
    CHANCE = auto()

    @property
    def shown(self) -> Message | str:
        return msg("chance") if self is Player.CHANCE else self.name

    @property
    def opponent(self) -> "Player":
        """Chance has none, and gives itself."""
        return {Player.MAX: Player.MIN, Player.MIN: Player.MAX}.get(self, self)

    @property
    def best(self) -> Callable[..., Any]:
        """`max` or `min`. Both give the first of equals."""
        return max if self is Player.MAX else min


class Move(NamedTuple):
    name: str
    """No two moves from one state have the same name."""
    state: Any
    """Where it leads."""
    chance: Value = 1
    """Its probability, if chance makes it."""


def drawn(moves: Sequence[Move], player: Player, draw: Value) -> Move:
    """The move that a random number from 0 up to 1 picks. A player's moves are equally likely."""
    if player is not Player.CHANCE:
        return moves[int(draw * len(moves))]
    for move in moves:
        if (draw := draw - move.chance) < 0:
            return move
    return max(moves, key=lambda move: move.chance)  # Rounding has left a little of the draw.


class BaseGame(BaseProblem, Generic[State]):
    """A game of two players, MAX and MIN, and perhaps of chance. Every value is MAX's."""

    default_algorithm: ClassVar[str] = "alphabeta"

    start: State
    value_range: tuple[Value, Value] = (-1, 1)
    """The least and greatest values. Monte Carlo search scales them to 0 and 1."""
    default_depth: int | None = None
    """The depth limit if none is given, for a game that is too large to search to its end."""


class Game(BaseGame[State]):
    """A game as a search uses it. A user writes a `SimpleGame`, which is adapted to this."""

    yields_its_name: ClassVar[bool] = True

    start_name: str = ""
    """The root's name, in a game whose moves are named after the nodes that they lead to."""
    has_chance: bool = False
    """Whether it is known in advance to have a chance node."""
    lacks_estimates: bool = False
    """Whether `estimate` gives None for any move."""
    max_plies: int = 2000
    """A line of play that is longer than this is taken to be endless."""
    evaluation: Message | None = None
    """Says how `estimate` is worked out."""

    def player(self, state: State) -> Player:
        """Who moves."""
        raise NotImplementedError

    def moves(self, state: State) -> Sequence[Move]:
        """The moves, always in the same order. There are none when the game is over."""
        raise NotImplementedError

    def value(self, state: State) -> Value:
        """The value of a game that is over."""
        raise NotImplementedError

    def estimate(self, state: State) -> Value | None:
        """A guess at the value of a game that is not over, if there is one."""
        return None

    def is_beyond_estimates(self, value: Value) -> bool:
        """Whether only a game that is won or lost has this value."""
        return False

    def check_depth(self, max_depth: int) -> None:
        """Raise `InputError` if the estimates that this depth limit needs are missing."""

    def label(self, before: State, move: Move) -> str:
        """What a sentence calls the node that a move leads to."""
        return move.name

    def describe_value(self, value: Value) -> Message | None:
        """What a value means in this game, such as a win for X."""
        return None

    def options_after(self, moves: Sequence[str]) -> dict[str, str] | None:
        """The options that start a search after these moves from the start, if any can."""
        return None
