"""Goals and predecessors of a user's problem, for bidirectional search."""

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
    """Enumerates and reverses a small state space. A large one needs `goals` and `moves_into`.

    Each move that the user's methods give is checked, but a missing move cannot be detected.
    """

    def __init__(self, problem: Problem[Any], owner: object) -> None:
        """`problem` is the checked wrapper around the user's object, `owner`."""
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
            return None  # The search reports the error, if it ever reaches that state.

    def knows_every_way_in(self) -> bool:
        return self._listed is not None

    def goals(self) -> Sequence[Any] | None:
        if self._listed:
            return self._listed.starts()
        try:
            return list(filter(self._problem.is_goal, self._goals() or ()))
        except (InputError, TypeError):
            return None  # The user's `goals` is an unrelated member.

    def moves_into(self, state: Any) -> Iterable[tuple[Any, int]]:
        if self._listed:
            return self._listed.moves(state)
        ways = list(self._moves_into(state))
        for before, cost in ways:
            if (state, cost) not in self._problem.moves(before):
                why = msg("moves_into gives {before}, which has no such move to this state.")
                raise fault(state, why.using(before=quoted(before)))
        return ways
