"""A user's methods, wrapped so that each answer is checked before a search relies on it."""

import math
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Real
from typing import Any

from solver.analysis.true_costs import MAX_LISTED
from solver.errors import InputError
from solver.problem import INFINITY, ROUNDED
from solver.text.messages import Message, excerpt, msg
from solver.user_code.faults import describe, fault, name_clash, quoted
from solver.user_code.set_order import watching_for_set_loops

MAX_REMEMBERED = 2000
MAX_WATCHED = 20
"""Watch for loops over sets while generating the moves of only this many states."""


def _check_hashable(state: object, reached_from: object) -> None:
    try:
        hash(state)
    except TypeError:
        why = msg("{state} cannot be hashed. Use tuples and frozensets, not lists, sets or dicts.")
        raise fault(reached_from, why.using(state=quoted(state))) from None


def check_state(state: object, reached_from: object) -> None:
    _check_hashable(state, reached_from)
    if type(state).__eq__ is object.__eq__ and not isinstance(state, Enum | None):
        why = msg("no two {kind} objects are ever equal. Use a frozen dataclass or a tuple.")
        raise fault(reached_from, why.using(kind=type(state).__name__))


def _in_units(value: object, scale: int, state: object, what: Message) -> float:
    """Check a user's cost or estimate, and multiply it by `scale`. The caller rounds the result."""
    if not isinstance(value, Real | Decimal) or not 0 <= value < math.inf:  # type: ignore[operator]
        why = msg("{what} is {value}, but must be a finite number, 0 or more.", what=what)
        raise fault(state, why.using(value=quoted(value)))
    exact = value if isinstance(value, int | Decimal | Fraction) else round(float(value), 12)
    # Rounding first keeps 0.1 + 0.2 from costing more than 0.3.
    return exact * scale if isinstance(exact, int) else round(float(exact) * scale, 3)


class UserFunction:
    """Calls a user's method and reports its errors. Stores the name, so that it can be pickled."""

    def __init__(self, owner: object, name: str) -> None:
        self.owner, self.name = owner, name

    def __call__(self, *args: Any) -> Any:
        try:
            return self.answer(*args)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            why = describe(error)
            raise (fault(args[0], why) if args else InputError("problem", why)) from error

    def answer(self, *args: Any) -> Any:
        return getattr(self.owner, self.name)(*args)

    def missing_return(self, state: object) -> InputError:
        return fault(state, msg("{method} returned None. Is a return missing?", method=self.name))


class Wording(UserFunction):
    """Gives the name, label or drawing of a state."""

    def answer(self, *args: Any) -> str:
        if (text := super().answer(*args)) is None:
            raise self.missing_return(args[0])
        return str(text)


class Heuristic(UserFunction):
    """Caches each state's estimate, so that the audit checks the values that the search used."""

    def __init__(self, owner: object, name: str, scale: int) -> None:
        super().__init__(owner, name)
        self._scale = scale
        self._known: dict[Any, int] = {}

    def answer(self, state: Any) -> int:
        if (h := self._known.get(state)) is None:
            h = self._read(super().answer(state), state)
            if len(self._known) <= MAX_LISTED:
                self._known[state] = h
        return h

    def _read(self, value: object, state: object) -> int:
        if value == math.inf:
            return INFINITY
        units = math.floor(_in_units(value, self._scale, state, msg("the heuristic")))
        # Cap a huge estimate, so that it fits in the recording and is not taken for a dead end.
        return min(units, INFINITY // 2)


class Repeatable(UserFunction):
    """A method that must be deterministic. Later answers are compared with the first ones."""

    def __init__(self, owner: object, name: str) -> None:
        super().__init__(owner, name)
        self.first_answers: dict[Any, Any] = {}

    def answer(self, state: Any) -> Any:
        answer = self.read(state)
        if len(self.first_answers) < MAX_REMEMBERED:
            self.first_answers.setdefault(state, answer)
        first = self.first_answers.get(state, answer)
        if first != answer:
            self.differed(state, first, answer)
        return first

    def ask_again(self) -> None:
        for state in list(self.first_answers):
            self(state)

    def read(self, state: Any) -> Any:
        raise NotImplementedError

    def differed(self, state: Any, first: Any, later: Any) -> None:
        why = msg("{method} gave a different answer when it was asked again.", method=self.name)
        raise fault(state, why)


class GoalTest(Repeatable):
    def read(self, state: Any) -> bool:
        return bool(getattr(self.owner, self.name)(state))


class StrictGoalTest(Repeatable):
    def read(self, state: Any) -> bool:
        # A forgotten return would otherwise "prove" that there is no path.
        if (answer := getattr(self.owner, self.name)(state)) is None:
            raise self.missing_return(state)
        return bool(answer)


class Moves(Repeatable):
    """Gives each (next state, cost in units), as `Problem.moves` does."""

    def __init__(
        self, owner: object, name: str, scale: int, equal_costs: bool, warnings: list[Message]
    ) -> None:
        """`warnings` is the problem's own list. New warnings are appended to it."""
        super().__init__(owner, name)
        self.scale, self.equal_costs, self._warnings = scale, equal_costs, warnings
        self._first_cost: float | None = None

    def read(self, state: Any) -> list[Any]:
        if len(self.first_answers) < MAX_WATCHED and state not in self.first_answers:
            with watching_for_set_loops(self._warn_of_order):
                given = self._given(state)
        else:
            given = self._given(state)
        return [self.read_move(move, state) for move in given]

    def _given(self, state: Any) -> list[Any]:
        given = getattr(self.owner, self.name)(state)
        if not isinstance(given, Iterable) or isinstance(given, set | frozenset):
            why = msg("{method} must yield its moves, or return them in a list.", method=self.name)
            raise fault(state, why)
        moves = []
        # Not list(): tracing needs a Python loop to see inside a generator expression.
        for move in given:
            moves.append(move)
        return moves

    def read_move(self, move: Any, state: Any) -> tuple[Any, ...]:
        if not (isinstance(move, tuple | list) and len(move) == 2):
            raise name_clash(self.name)
        _check_hashable(move[0], state)
        if (cost := _in_units(move[1], 1, state, msg("a move's cost"))) % 1:
            why = msg("a move costs {cost}, but costs are whole numbers of 1/scale.")
            raise fault(state, why.using(cost=quoted(move[1])))
        if self._first_cost is None:
            self._first_cost = cost
        if self.equal_costs and cost != self._first_cost:
            raise fault(state, msg("moves differ in cost, but equal_costs is set."))
        return move[0], int(cost)

    def differed(self, state: Any, first: Any, later: Any) -> None:
        if Counter(first) != Counter(later):
            why = msg(
                "{method} gave different moves when it was asked again. "
                "It must not keep track of visited states: the search does that."
            )
            raise fault(state, why.using(method=self.name))
        self._warn_of_order()

    def _warn_of_order(self) -> None:
        why = msg(
            "{method} loops over a set, or shuffles its moves, so the search may take another "
            "order each time. Loop over a list, or over sorted(…)."
        )
        self._warn(why.using(method=self.name))

    def _warn(self, warning: Message) -> None:
        if warning not in self._warnings:
            self._warnings.append(warning)


class Successors(Moves):
    """Gives each (action, next state, cost in units), from `SimpleProblem.successors`."""

    def read_move(self, move: Any, state: Any) -> tuple[Any, ...]:
        if not (isinstance(move, tuple | list) and len(move) == 3 and isinstance(move[0], str)):
            why = msg("successors gave {move}, not (action text, next state, cost).")
            raise fault(state, why.using(move=quoted(move)))
        action, successor, cost = move
        check_state(successor, state)
        what = msg("the cost of “{action}”", action=excerpt(action))
        if self.equal_costs and cost != 1:
            raise fault(state, msg("{what} must be 1, since equal_costs is set.", what=what))
        if (units := _in_units(cost, self.scale, state, what)) % 1:
            self._warn(ROUNDED.using(places=round(math.log10(self.scale))))
        return action, successor, math.ceil(units)
