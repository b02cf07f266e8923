"""Adapts a user's `SimpleProblem` to the `Problem` interface that searches use."""

from difflib import get_close_matches
from inspect import signature
from types import MethodType
from typing import Any

from solver.errors import InputError
from solver.problem import Problem, Soundness
from solver.text.messages import Message, msg
from solver.user_code import functions
from solver.user_code.backward import WayBack
from solver.user_code.faults import fault
from solver.user_code.functions import Heuristic, StrictGoalTest, Successors, UserFunction, Wording
from solver.user_code.provenance import replaced_members

SCALE = 10**6
OWN = "own"
OWN_TITLE = msg("Your own")


class Adapter(Problem[Any]):
    """Reads only the documented members, so the user's other members may have any name."""

    as_shipped = False
    vetted = True
    draw: Wording | None = None

    def __init__(self, simple: Any, own_heuristic: bool = True) -> None:
        if not hasattr(simple, "start"):
            raise InputError("problem", msg("The class needs a start, such as start = (0, 0)."))
        functions.check_state(simple.start, simple.start)
        self._simple, self.start, self.equal_costs = simple, simple.start, bool(simple.equal_costs)
        for name in ("kind", "title", "options"):
            setattr(self, name, getattr(type(simple), name))
        finer = isinstance(simple.scale, int) and simple.scale > SCALE
        self.scale = scale = simple.scale if finer else SCALE
        overridden = replaced_members(simple)
        self.warnings: list[Message] = _misspellings(simple, overridden)
        self._successors = Successors(simple, "successors", scale, self.equal_costs, self.warnings)
        self._is_goal = StrictGoalTest(simple, "is_goal")
        self.repeatable = (self._successors, self._is_goal)
        members = vars(self)
        members.update(WayBack(self, simple).members(), default_algorithm=simple.default_algorithm)
        for name in overridden & {"name", "label", "draw"}:
            if callable(getattr(simple, name)):
                members[name] = Wording(simple, name)
        for name in overridden & {"starts", "action", "show", "obstacle"}:
            if _meant_as_an_override(simple, name):
                members[name] = UserFunction(simple, name)
        if own_heuristic and "heuristic" in overridden:
            members["estimate"] = Heuristic(simple, "heuristic", scale)
            members["marks_dead_ends"] = True
        else:
            self.soundness = Soundness(admissible=True, consistent=True)
        self._heuristic_name = OWN if own_heuristic else "zero"

    def __getattr__(self, name: str) -> Any:
        """A program may read its own members from `run.problem`."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._simple, name)

    def settings(self) -> dict[str, object]:
        return {"heuristic": self._heuristic_name}

    def moves(self, state: Any) -> list[tuple[Any, int]]:
        return [(successor, cost) for _, successor, cost in self._successors(state)]

    def is_goal(self, state: Any) -> bool:
        return bool(self._is_goal(state))

    def action(self, before: Any, after: Any) -> str:
        ways = [move for move in self._successors(before) if move[1] == after]
        if not ways:
            raise fault(before, msg("successors gave different moves when it was asked again."))
        return str(min(ways, key=lambda move: move[2])[0])


def _meant_as_an_override(simple: object, name: str) -> bool:
    """Whether a method has the same parameters as `Problem`'s. If not, it is unrelated."""
    method, usual = getattr(simple, name), MethodType(getattr(Problem, name), simple)
    return callable(method) and [*signature(method).parameters] == [*signature(usual).parameters]


def _misspellings(simple: object, overridden: set[str]) -> list[Message]:
    names, note = {*dir(simple)}, msg("{typed} is not used. Did you mean {meant}?")
    notes = [
        note.using(typed=typed, meant=meant)
        for meant in sorted({"heuristic", "draw", "equal_costs"} - overridden)
        for typed in get_close_matches(meant, names - {meant}, n=1, cutoff=0.85)
    ]
    if "estimate" in overridden and "heuristic" not in overridden:
        notes.append(note.using(typed="estimate", meant="heuristic"))
    return notes
