"""Lets a problem claim only what was proved of the very functions that will run.

A built-in problem knows things in advance: that h is admissible, that moves cost alike, that parity
rules a goal out. Once a user has changed what such a fact rests on, it is dropped, and a guarantee
has to come from the audit. The user's object is never altered: the search gets a stand-in.
"""

import inspect
from collections.abc import Mapping
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from solver.errors import InputError
from solver.problem import Problem, Soundness
from solver.simple import SimpleProblem
from solver.space import ListedBackward
from solver.user_code.adapter import OWN, Adapter
from solver.user_code.faults import describe, name_clash
from solver.user_code.functions import GoalTest, Heuristic, Moves, UserFunction, Wording
from solver.user_code.provenance import built_in_of, replaced_members, shipped_member

_SET_AFTERWARDS = {"start", "source", "understood"}
"""The library itself sets these on a problem that is already built."""
_WORDING = {"name", "label", "action", "show"}
_PRESENTATION = {
    *_WORDING,
    *("kind", "title", "position", "options", "examples", "default_algorithm", "warnings"),
    *("from_options", "must_fit", "settings", "check", "dead_end"),
}
_ABOUT_H = {"estimate", "soundness", "prepare", "is_prepared"}
_NEVER_TAKEN_ON_TRUST = ("solutions_cost_alike", "known_costs", "all_states", "stronger_search")
_THE_USERS_TO_STATE = ("equal_costs", "is_tree", "obstacle", "dead_end", "at_least_states")
_BACKWARD = {"goals", "moves_into"}


def build_problem(cls: type[Problem[Any]], values: Mapping[str, Any]) -> Problem[Any]:
    """The vetted problem that some checked options describe."""
    own_heuristic = values.get("heuristic", OWN) == OWN
    rest = {n: v for n, v in values.items() if n != "heuristic" or not own_heuristic}
    try:
        return vet(cls.from_options(rest), own_heuristic)
    except Exception as error:
        if isinstance(error, InputError) or built_in_of(cls) is cls:
            raise
        raise InputError("problem", describe(error)) from error


def vet(problem: Problem[Any], own_heuristic: bool = True) -> Problem[Any]:
    """The problem itself if it is wholly the library's, or else a stand-in for it."""
    if isinstance(problem, SimpleProblem):
        return Adapter(problem, own_heuristic)
    if problem.vetted:
        return problem
    replaced = replaced_members(problem) - _SET_AFTERWARDS
    has_heuristic = callable(getattr(problem, "heuristic", None))
    if not (replaced or has_heuristic or built_in_of(type(problem)) is not type(problem)):
        return problem
    stand_in = _stand_in(problem, replaced)
    if replaced - _PRESENTATION - _ABOUT_H:
        _doubt_the_space(stand_in, problem, replaced)
    if own_heuristic and (has_heuristic or "estimate" in replaced):
        # `heuristic` gives plain numbers, and `estimate` gives units already.
        name, scale = ("heuristic", problem.scale) if has_heuristic else ("estimate", 1)
        _doubt_the_heuristic(stand_in)
        vars(stand_in).update(
            estimate=Heuristic(problem, name, scale),
            marks_dead_ends=True,
            settings=partial(_with_own_heuristic, problem),
        )
    else:
        vars(stand_in)["estimate"] = partial(_shipped_estimate, stand_in)
        if replaced - _PRESENTATION - {"estimate"}:
            _doubt_the_heuristic(stand_in)
        if shipped_member(type(problem), "estimate") is Problem.estimate:  # Which is always 0.
            stand_in.soundness = Soundness(admissible=True, consistent=True)
    return stand_in


def _shipped_estimate(problem: Problem[Any], state: Any) -> Any:
    return shipped_member(type(problem), "estimate")(problem, state)


def _with_own_heuristic(problem: Problem[Any]) -> dict[str, object]:
    return {**problem.settings(), "heuristic": OWN}


def _stand_in(problem: Problem[Any], replaced: set[str]) -> Problem[Any]:
    """An object of the built-in class, with the user's data and methods laid over it."""
    stand_in: Problem[Any] = object.__new__(built_in_of(type(problem)))
    members = vars(stand_in)
    members.update(problem.__getstate__(), vetted=True, warnings=list(problem.warnings))
    for name in {"kind", "title", "start", *replaced} - {"from_options", "warnings"}:
        shipped = shipped_member(type(problem), name)
        if isinstance(shipped, FunctionType):
            _check_signature(problem, name, shipped)
            members[name] = (Wording if name in _WORDING else UserFunction)(problem, name)
        elif hasattr(problem, name):
            members[name] = getattr(problem, name)
    if "show" in replaced:
        try:
            stand_in.show(0)
        except InputError:
            raise name_clash("show") from None
    return stand_in


def _check_signature(problem: Problem[Any], name: str, shipped: FunctionType) -> None:
    """A member that cannot be called as the built-in one is was meant for something else."""
    arguments = inspect.signature(MethodType(shipped, problem)).parameters
    try:
        inspect.signature(getattr(problem, name)).bind(*arguments)
    except TypeError:
        raise name_clash(name) from None


def _doubt_the_heuristic(stand_in: Problem[Any]) -> None:
    stand_in.soundness = None
    _reset(stand_in, "unrecorded_idastar")


def _doubt_the_space(stand_in: Problem[Any], problem: Problem[Any], replaced: set[str]) -> None:
    for name in (*_NEVER_TAKEN_ON_TRUST, *{*_THE_USERS_TO_STATE} - replaced):
        _reset(stand_in, name)
    members = vars(stand_in)
    moves = Moves(problem, "moves", stand_in.scale, stand_in.equal_costs, members["warnings"])
    is_goal = GoalTest(problem, "is_goal")
    members.update(moves=moves, is_goal=is_goal, repeatable=(moves, is_goal), as_shipped=False)
    if not replaced >= _BACKWARD:
        backward = ListedBackward(stand_in)
        members.update(goals=backward.goals, moves_into=backward.moves_into)


def _reset(stand_in: Problem[Any], name: str) -> None:
    """Go back to what the base class says, which claims nothing."""
    plain = shipped_member(Problem, name)
    vars(stand_in)[name] = partial(plain, stand_in) if callable(plain) else plain
