"""A problem as the search loop sees it, once the rules and limits have been applied."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from solver.recording import Event

Moves = Callable[[Any], Iterable[tuple[Any, int]]]


@dataclass(frozen=True, slots=True)
class Space:
    starts: Iterable[Any]
    moves: Moves
    is_goal: Callable[[Any], bool]
    h: Callable[[Any], int]
    reason_to_cut: Callable[[Any, int, int], Event | None] | None
    """Given a successor's state, depth and g, names the limit that it is over, if any."""
    tests_early: bool
    """Whether the goal test is made when a node is generated, instead of when it is taken."""
    solutions_wanted: float

    def without_goals(self) -> "Space":
        return replace(self, is_goal=lambda state: False)
