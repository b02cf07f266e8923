"""Detects a loop over a set of strings, whose order changes with each process's hash seed.

Within one process the order never changes, so calling the user's method twice cannot reveal it.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from types import FrameType, GeneratorType
from typing import Any

from solver.user_code.faults import text_of

MAX_LINES = 300
"""Only this many lines of a call are watched."""

_SET_ITERATOR = type(iter(set[str]()))
_ORDER_IS_LOST = ("<genexpr>", "<setcomp>")
"""A loop inside one of these usually feeds a set, `any`, `sum` or `sorted`, and so is harmless."""


def _hash_varies(member: object) -> bool:
    """Python randomises the hashes of strings, and so of enums and of values that hold strings."""
    return isinstance(member, Enum) or any(quote in text_of(member, repr) for quote in "'\"")


def _looping_over_strings(frame: FrameType) -> bool:
    """Whether the youngest GC generation holds a live iterator over a set with unstable order."""
    young, named = gc.get_objects(0), set(map(id, frame.f_locals.values()))
    # From Python 3.14, `any` and `all` step their generator expression from the caller's own lines.
    passing = [g for g in young if type(g) is GeneratorType and g.__name__ in _ORDER_IS_LOST]
    ignored = {id(part) for g in passing if id(g) not in named for part in gc.get_referents(g)}
    loops = (each for each in young if type(each) is _SET_ITERATOR and id(each) not in ignored)
    sets = (looped for loop in loops for looped in gc.get_referents(loop))
    return any(len(each) > 1 and _hash_varies(next(iter(each))) for each in sets)


@contextmanager
def watching_for_set_loops(notice: Callable[[], None]) -> Iterator[None]:
    """Call `notice` if the code in the block is seen in the middle of such a loop."""
    lines_left = MAX_LINES

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines_left
        if not lines_left or frame.f_code.co_name in _ORDER_IS_LOST:
            return None
        caller = frame.f_back.f_code.co_name if frame.f_back else None
        if event != "call" and caller not in _ORDER_IS_LOST:
            lines_left -= 1
            if _looping_over_strings(frame):
                lines_left = 0
                notice()
        return trace

    gc.collect(0)  # Empty the youngest generation, so it holds only what the block creates.
    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(previous)
