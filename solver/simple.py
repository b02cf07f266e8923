"""The short way to state a problem of your own."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from difflib import get_close_matches
from enum import Enum
from functools import cached_property, wraps
from typing import Any, ClassVar, Self

from solver.errors import InputError
from solver.messages import excerpt, msg
from solver.options import Choice
from solver.problem import ROUNDED, Problem, Soundness, State
from solver.space import Reversed, least_costs
from solver.user_code import (
    OWN,
    OWN_TITLE,
    describe,
    estimate_by_heuristic,
    fault,
    guarded,
    in_units,
)

PLACES = 6
_ROUNDED = ROUNDED.using(places=PLACES)
MOST_REVERSED = 20_000
"""Bidirectional search needs the goals and the moves into a state, so the space is listed."""


def _check_state(state: object, reached_from: object) -> None:
    try:
        hash(state)
    except TypeError:
        why = msg("{state} cannot be hashed. Use tuples and frozensets, not lists, sets or dicts.")
        raise fault(reached_from, why.using(state=excerpt(repr(state)))) from None
    if type(state).__eq__ is object.__eq__ and not isinstance(state, Enum | None):
        why = msg("no two {kind} objects are ever equal. Use a frozen dataclass or a tuple.")
        raise fault(reached_from, why.using(kind=type(state).__name__))


def _returning(method: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """A forgotten return in a goal test would otherwise "prove" that there is no path."""

    @wraps(method)
    def call(problem: Any, state: Any) -> Any:
        if (answer := method(problem, state)) is None:
            why = msg("{method} returned None. Is a return missing?", method=method.__name__)
            raise fault(state, why)
        return answer

    return call


class SimpleProblem(Problem[State]):
    """Give it `start`, `successors` and `is_goal`, and optionally `heuristic` and `draw`.

    >>> from solver import solve
    >>> class Doubling(SimpleProblem[int]):
    ...     start = 1
    ...     def successors(self, n): return [("add 1", n + 1, 1), ("double", n * 2, 1.5)]
    ...     def is_goal(self, n): return n == 10
    >>> solve(Doubling(), algorithm="ucs").result()["actions"]
    ['add 1', 'double', 'add 1', 'double']
    """

    scale = 10**PLACES
    position = 0
    options = (
        Choice(
            "heuristic",
            msg("Heuristic"),
            msg("The estimate h of the cost to the goal."),
            OWN,
            choices={OWN: OWN_TITLE, "zero": msg("Zero")},
        ),
    )
    blind: bool = False
    """Whether h is to be 0, whatever `heuristic` says."""
    _GUARDED: ClassVar = ("is_goal", "name", "label", "draw")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = vars(cls).get("kind", cls.__name__.lower())
        cls.title = msg("{title}", title=cls.__name__)
        for name in vars(cls).keys() & cls._GUARDED:
            setattr(cls, name, guarded(_returning(getattr(cls, name))))

    def successors(self, state: State) -> Iterable[tuple[str, State, float]]:
        """Each (action, next state, cost), always in the same order."""
        raise fault(state, msg("the class has no method successors(self, state)."))

    def is_goal(self, state: State) -> bool:
        raise fault(state, msg("the class has no method is_goal(self, state)."))

    def heuristic(self, state: State) -> float:
        return 0

    def draw(self, state: State) -> str:
        """A picture: lines of text, or a whole SVG document."""
        return ""

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        try:
            problem = cls()
        except Exception as error:
            raise InputError("problem", describe(error)) from error
        problem.blind = values.get("heuristic") == "zero"
        return problem

    def check(self) -> None:
        if not hasattr(self, "start"):
            raise InputError("problem", msg("The class needs a start, such as start = (0, 0)."))
        _check_state(self.start, self.start)
        if self.blind or type(self).heuristic is SimpleProblem.heuristic:
            self.soundness = Soundness(admissible=True, consistent=True)
        own = vars(type(self)).keys()
        for meant in {"heuristic", "draw", "equal_costs"} - own:
            for typed in get_close_matches(meant, own, n=1, cutoff=0.85):
                note = msg("{typed} is not used. Did you mean {meant}?", typed=typed, meant=meant)
                self.warnings = [note]

    @guarded
    def _checked(self, state: State) -> list[tuple[str, State, int]]:
        given, moves = self.successors(state), []
        if given is None or isinstance(given, Set):
            raise fault(state, msg("successors must yield its moves, or return them in a list."))
        for move in given:
            if not (isinstance(move, tuple | list) and len(move) == 3 and isinstance(move[0], str)):
                why = msg("successors gave {move}, not (action text, next state, cost).")
                raise fault(state, why.using(move=excerpt(repr(move))))
            action, successor, cost = move
            _check_state(successor, state)
            what = msg("the cost of “{action}”", action=excerpt(action))
            if self.equal_costs and cost != 1:
                raise fault(state, msg("{what} must be 1, since equal_costs is set.", what=what))
            units = in_units(cost, self.scale, state, what)
            if units % 1 and _ROUNDED not in self.warnings:
                self.warnings = [*self.warnings, _ROUNDED]
            moves.append((action, successor, math.ceil(units)))
        return moves

    def moves(self, state: State) -> list[tuple[State, int]]:
        return [(successor, cost) for _, successor, cost in self._checked(state)]

    def estimate(self, state: State) -> int:
        return 0 if self.blind else estimate_by_heuristic(self, state)

    def action(self, before: State, after: State) -> str:
        ways = [move for move in self._checked(before) if move[1] == after]
        if not ways:
            raise fault(before, msg("successors gave different moves when it was asked again."))
        return min(ways, key=lambda move: move[2])[0]

    @cached_property
    def _reversed(self) -> Reversed | None:
        try:
            states = least_costs(self, MOST_REVERSED)
            return Reversed(self, states) if states else None
        except (InputError, OverflowError):
            return None  # The search reports it, if it ever comes to that state.

    def goals(self) -> Sequence[State] | None:
        return self._reversed.starts() if self._reversed else None

    def moves_into(self, state: State) -> Iterable[tuple[State, int]]:
        return self._reversed.moves(state) if self._reversed else ()
