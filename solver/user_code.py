"""Runs code that users wrote, and names the state at which it went wrong."""

import math
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import wraps
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

from solver.errors import InputError
from solver.messages import Message, excerpt, msg
from solver.options import Choice

Result = TypeVar("Result")

OWN = "own"
OWN_TITLE = msg("Your own")
_LIBRARY = Path(__file__).parent


def fault(state: object, why: Message) -> InputError:
    told = msg("At the state {state}: {why}", state=excerpt(repr(state), 120), why=why)
    return InputError("problem", told)


def describe(error: BaseException) -> Message:
    """An exception, with the last line of the user's code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        (frame.filename, frame.lineno)
        for frame in frames
        if not Path(frame.filename).is_relative_to(_LIBRARY) and frame.filename[0] != "<"
    ]
    if isinstance(error, SyntaxError):
        theirs.append((error.filename or "", error.lineno))
    file, line = theirs[-1] if theirs else (frames[-1].filename, frames[-1].lineno)
    told = msg("{file}, line {line}, raised {kind}: {text}", file=Path(file).name, line=line)
    return told.using(kind=type(error).__name__, text=excerpt(str(error), 300))


def guarded(method: Callable[[Any, Any], Result]) -> Callable[[Any, Any], Result]:
    @wraps(method)
    def call(problem: Any, state: Any) -> Result:
        try:
            return method(problem, state)
        except InputError:
            raise
        except Exception as error:
            raise fault(state, describe(error)) from error

    return call


def in_units(value: object, scale: int, state: object, what: Message) -> float:
    """A user's cost or estimate on a problem's scale, still to be rounded."""
    if not isinstance(value, Real | Decimal) or not 0 <= value < math.inf:  # type: ignore[operator]
        why = msg("{what} is {value}, but must be a finite number, 0 or more.", what=what)
        raise fault(state, why.using(value=excerpt(repr(value))))
    exact = value if isinstance(value, int | Decimal | Fraction) else round(float(value), 12)
    # Rounding first keeps 0.1 + 0.2 from costing more than 0.3.
    return exact * scale if isinstance(exact, int) else round(float(exact) * scale, 3)


@guarded
def estimate_by_heuristic(problem: Any, state: Any) -> int:
    return math.floor(
        in_units(problem.heuristic(state), problem.scale, state, msg("the heuristic"))
    )


def adopt(subclass: Any, built_in: Any) -> None:
    """Stop a user's subclass from inheriting what was proved only of the built-in problem."""
    own = vars(subclass).keys()
    if own & {"heuristic", "estimate", "moves", "is_goal"}:
        subclass.soundness = property(lambda problem: None, lambda problem, value: None)
        subclass.unrecorded_idastar = lambda problem: None
    if own & {"moves", "is_goal"}:
        for proof in {"known_costs", "obstacle", "goals", "all_states"} - own:
            setattr(subclass, proof, lambda problem: None)
        if "equal_costs" not in own:
            subclass.equal_costs = property(lambda problem: False, lambda problem, value: None)
    if own & {"heuristic", "estimate"}:
        subclass.estimate = (
            estimate_by_heuristic if "heuristic" in own else guarded(subclass.estimate)
        )
        _offer_own_heuristic(subclass, built_in)


def _offer_own_heuristic(subclass: Any, built_in: Any) -> None:
    """The built-in heuristics stay on the menu, to compare with."""

    def from_options(cls: Any, values: Mapping[str, Any]) -> Any:
        if values.get("heuristic", OWN) != OWN:
            return built_in.from_options(values)
        rest = {name: value for name, value in values.items() if name != "heuristic"}
        return built_in.from_options.__func__(cls, rest)

    subclass.from_options = classmethod(from_options)
    subclass.settings = lambda problem: built_in.settings(problem) | {"heuristic": OWN}
    subclass.options = [
        replace(option, default=OWN, choices={OWN: OWN_TITLE, **option.choices})
        if option.name == "heuristic" and isinstance(option, Choice)
        else option
        for option in subclass.options
    ]
