"""The way back from a goal, for bidirectional search on a user's problem."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from solver.analysis.true_costs import Reversed, least_costs
from solver.errors import InputError
from solver.problem import Problem
from solver.text.messages import msg
from solver.user_code.faults import fault, quoted
from solver.user_code.functions import UserFunction

MAX_REVERSED = 20_000


class WayBack:
    """A small space is listed. In a larger one the user's `goals` and `moves_into` are used.

    Each move that those give is checked, but one that they leave out cannot be noticed.
    """

    def __init__(self, problem: Problem[Any], owner: object) -> None:
        """`problem` is the stand-in for `owner`."""
        self._problem = problem
        self._goals, self._moves_into = (UserFunction(owner, n) for n in ("goals", "moves_into"))

    def members(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("goals", "moves_into", "knows_every_way_in")}

    @cached_property
    def _listed(self) -> Reversed | None:
        try:
            states = least_costs(self._problem, MAX_REVERSED)
            return Reversed(self._problem, states) if states else None
        except (InputError, OverflowError):
            return None  # The search reports it, if it ever comes to that state.

    def knows_every_way_in(self) -> bool:
        return self._listed is not None

    def goals(self) -> Sequence[Any] | None:
        if self._listed:
            return self._listed.starts()
        try:
            return list(filter(self._problem.is_goal, self._goals() or ()))
        except (InputError, TypeError):
            return None  # The user's member of that name is something else.

    def moves_into(self, state: Any) -> Iterable[tuple[Any, int]]:
        if self._listed:
            return self._listed.moves(state)
        ways = list(self._moves_into(state))
        for before, cost in ways:
            if (state, cost) not in self._problem.moves(before):
                why = msg("moves_into gives {before}, which has no such move to this state.")
                raise fault(state, why.using(before=quoted(before)))
        return ways
