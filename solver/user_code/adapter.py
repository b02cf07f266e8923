"""Presents a user's `SimpleProblem` to a search."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from solver.errors import InputError
from solver.messages import Message, msg
from solver.problem import Problem, Soundness
from solver.space import ListedBackward
from solver.user_code.faults import fault, text_of
from solver.user_code.functions import GoalTest, Heuristic, Successors, Wording, check_state
from solver.user_code.provenance import replaced_members

SCALE = 10**6
OWN = "own"
OWN_TITLE = msg("Your own")


class Adapter(Problem[Any]):
    """It reads only the documented members, so the user's others may have any name."""

    scale = SCALE
    as_shipped = False
    vetted = True

    def __init__(self, simple: Any, own_heuristic: bool = True) -> None:
        if not hasattr(simple, "start"):
            raise InputError("problem", msg("The class needs a start, such as start = (0, 0)."))
        check_state(simple.start, simple.start)
        self.start, self.equal_costs = simple.start, bool(simple.equal_costs)
        for name in ("kind", "title", "options", "default_algorithm"):
            setattr(self, name, getattr(type(simple), name))
        written = replaced_members(simple)
        self.warnings: list[Message] = _misspellings(simple, written)
        self._successors = Successors(simple, "successors", SCALE, self.equal_costs, self.warnings)
        self._is_goal = GoalTest(simple, "is_goal")
        self._backward = ListedBackward(self)
        self.repeatable = (self._successors, self._is_goal)
        for name in written & {"name", "label", "draw"}:
            if callable(getattr(simple, name)):
                setattr(self, name, Wording(simple, name))
        if own_heuristic and "heuristic" in written:
            vars(self).update(estimate=Heuristic(simple, "heuristic", SCALE), marks_dead_ends=True)
        else:
            self.soundness = Soundness(admissible=True, consistent=True)
        self._heuristic_name = OWN if own_heuristic else "zero"

    def settings(self) -> dict[str, object]:
        return {"heuristic": self._heuristic_name}

    def moves(self, state: Any) -> list[tuple[Any, int]]:
        return [(successor, cost) for _, successor, cost in self._successors(state)]

    def is_goal(self, state: Any) -> bool:
        return bool(self._is_goal(state))

    def goals(self) -> Sequence[Any] | None:
        return self._backward.goals()

    def moves_into(self, state: Any) -> Iterable[tuple[Any, int]]:
        return self._backward.moves_into(state)

    def name(self, state: Any) -> str:
        return text_of(state)

    def action(self, before: Any, after: Any) -> str:
        ways = [move for move in self._successors(before) if move[1] == after]
        if not ways:
            raise fault(before, msg("successors gave different moves when it was asked again."))
        return str(min(ways, key=lambda move: move[2])[0])


def _misspellings(simple: object, written: set[str]) -> list[Message]:
    names, note = {*dir(simple)}, msg("{typed} is not used. Did you mean {meant}?")
    notes = [
        note.using(typed=typed, meant=meant)
        for meant in sorted({"heuristic", "draw", "equal_costs"} - written)
        for typed in get_close_matches(meant, names - {meant}, n=1, cutoff=0.85)
    ]
    if "estimate" in written and "heuristic" not in written:
        notes.append(note.using(typed="estimate", meant="heuristic"))
    return notes
