"""Adapts a user's `SimpleGame` to the `Game` that searches use, and checks its answers."""

import inspect
import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, SupportsIndex

from solver.errors import InputError
from solver.games.algorithms import ALGORITHMS
from solver.games.game import Game, Move, Player
from solver.games.simple import AFTER, SimpleGame
from solver.games.values import MAX_VALUE, Value, exact, show
from solver.text.messages import Message, excerpt, msg
from solver.user_code.faults import describe, fault, quoted
from solver.user_code.functions import Moves, UserFunction, Wording, check_state

_MAX_DENOMINATOR = 10**9
_ROUNDING = 1e-12
"""How far a float may be from the number that it stands for, as a share of that number."""


def build_game(cls: type[SimpleGame[Any]], after: str) -> "UserGame":
    try:
        game = UserGame(cls(), after)
    except InputError:
        raise
    except Exception as error:
        raise InputError("problem", describe(error)) from error
    game.recipe = cls, after
    return game


def _is_in_bounds(number: Any) -> bool:
    """NaN is not equal to itself, and Decimal's raises an error if it is put in order."""
    return bool(number == number and abs(number) <= MAX_VALUE)


def _number(given: object, state: object, what: str) -> Value:
    """A float stands for the simplest fraction that it is close to, so 1 / 3 is a third."""
    if not isinstance(given, Real | Decimal) or not _is_in_bounds(given):
        why = msg("{what} is {value}, but must be a number from −{most:,} to {most:,}.", what=what)
        raise fault(state, why.using(value=quoted(given), most=MAX_VALUE))
    if isinstance(given, Rational):
        return exact(Fraction(int(given.numerator), int(given.denominator)))
    written = Fraction(repr(float(given)))
    simplest = written.limit_denominator(_MAX_DENOMINATOR)
    return exact(simplest if math.isclose(simplest, written, rel_tol=_ROUNDING) else written)


def _takes_a_state(method: Any) -> bool:
    try:
        inspect.signature(method).bind(None)
    except TypeError:
        return False
    except ValueError:  # A built-in function may have no signature.
        pass
    return True


def _check_members(simple: SimpleGame[Any]) -> None:
    if not hasattr(simple, "start") or inspect.ismethod(simple.start):
        raise InputError("problem", msg("The class needs a start, such as start = (0, 0)."))
    check_state(simple.start, simple.start)
    for name in ("player", "successors", "value", "estimate", "draw"):
        if not _takes_a_state(getattr(simple, name)):
            why = msg(
                "{name} must be a method, as in {method}. If it is for something else, rename it."
            )
            raise InputError("problem", why.using(name=name, method=f"def {name}(self, state)"))
    ends, depth = simple.value_range, simple.default_depth
    is_pair = isinstance(ends, tuple | list) and len(ends) == 2
    for name, is_valid, example in (
        (
            "value_range",
            is_pair and all(isinstance(end, Real) for end in ends) and ends[0] < ends[1],
            (-1, 1),
        ),
        ("default_depth", depth is None or (isinstance(depth, int) and depth >= 0), 4),
        ("default_algorithm", simple.default_algorithm in list(ALGORITHMS), "minimax"),
    ):
        if not is_valid:
            why = msg("{name} cannot be {given}. Write a line such as {line}.", name=name)
            given, line = quoted(getattr(simple, name)), f"{name} = {example!r}"
            raise InputError("problem", why.using(given=given, line=line))


class _Number(UserFunction):
    def answer(self, state: Any) -> Value:
        return _number(super().answer(state), state, self.name)


class _Player(UserFunction):
    def answer(self, state: Any) -> Player:
        given = super().answer(state)
        try:
            return Player(str(given).lower())
        except ValueError:
            why = msg("player gave {given}, not “max”, “min” or “chance”.", given=quoted(given))
            raise fault(state, why) from None


class _Successors(Moves):
    def __init__(self, owner: object, warnings: list[Message]) -> None:
        super().__init__(owner, "successors", 1, False, warnings)

    def read(self, state: Any) -> list[Move]:
        given = super().read(state)
        moves = [
            Move(name, after, Fraction(1, len(given)) if chance is None else chance)
            for name, after, chance in given
        ]
        if len({move.name for move in moves}) < len(moves):
            raise fault(state, msg("two moves have the same name."))
        chances = [move.chance for move in moves]
        if all(chance is None for _, _, chance in given):
            return moves
        total = sum(chances)
        if min(chances) < 0 or not math.isclose(total, 1):
            why = msg("the chances {chances} must be 0 or more, and add up to 1.")
            raise fault(state, why.using(chances=excerpt(", ".join(map(show, chances)))))
        # Floats that were worked out, such as 0.3 ** 12, only nearly add up to 1.
        return [move._replace(chance=Fraction(move.chance) / total) for move in moves]

    def read_move(self, move: Any, state: Any) -> tuple[Any, ...]:
        if not (
            isinstance(move, tuple | list) and len(move) in (2, 3) and isinstance(move[0], str)
        ):
            why = msg("successors gave {move}, not (the move's name as text, next state).")
            raise fault(state, why.using(move=quoted(move)))
        check_state(move[1], state)
        return move[0], move[1], _number(move[2], state, move[0]) if move[2:] else None


class UserGame(Game[Any]):
    """Reads only the documented members of a `SimpleGame`, so its others may have any name."""

    recipe: tuple[type[SimpleGame[Any]], str] | None = None

    def __init__(self, simple: SimpleGame[Any], after: str = "") -> None:
        _check_members(simple)
        for name in ("kind", "title", "options"):
            setattr(self, name, getattr(type(simple), name))
        for name in ("default_algorithm", "default_depth"):
            setattr(self, name, getattr(simple, name))
        low, high = (_number(end, simple.start, "value_range") for end in simple.value_range)
        self.value_range = low, high
        self.warnings: list[Message] = []
        self._moves, self._player = _Successors(simple, self.warnings), _Player(simple, "player")
        self._value, self._estimate = _Number(simple, "value"), _Number(simple, "estimate")
        self.draw = Wording(simple, "draw")
        self.lacks_estimates = getattr(simple.estimate, "__func__", None) is SimpleGame.estimate
        if not self.lacks_estimates and (told := simple.estimate.__doc__):
            self.evaluation = msg("The estimate: {text}", text=" ".join(told.split()))
        self.start, self._after = simple.start, after.replace(",", " ").split()
        for place in self._after:
            moves = {str(n): move for n, move in enumerate(self.moves(self.start), 1)}
            if place not in moves:
                why = msg("There is no move number “{place}” at {state}.", place=excerpt(place))
                raise InputError(AFTER.name, why.using(state=quoted(self.start)))
            self.start = moves[place].state

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A worker builds the game again, since a user's object may not pickle."""
        return (build_game, self.recipe) if self.recipe else super().__reduce_ex__(protocol)

    def settings(self) -> dict[str, object]:
        return {AFTER.name: " ".join(self._after)}

    def player(self, state: Any) -> Player:
        player: Player = self._player(state)
        return player

    def moves(self, state: Any) -> Sequence[Move]:
        moves: list[Move] = self._moves(state)
        return moves

    def value(self, state: Any) -> Value:
        value: Value = self._value(state)
        return value

    def estimate(self, state: Any) -> Value | None:
        return None if self.lacks_estimates else self._estimate(state)

    def check_depth(self, max_depth: int) -> None:
        if self.lacks_estimates:
            why = msg("A depth limit needs estimates. Give the class estimate(self, state).")
            raise InputError("max_depth", why)

    def options_after(self, moves: Sequence[str]) -> dict[str, str]:
        state, places = self.start, list(self._after)
        for name in moves:
            place, move = next((n, m) for n, m in enumerate(self.moves(state), 1) if m.name == name)
            state = move.state
            places.append(str(place))
        return {AFTER.name: " ".join(places)}
