"""Steps a search until it ends or a limit stops it."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from solver.algorithms import Algorithm
from solver.errors import InputError
from solver.messages import msg
from solver.record import Record
from solver.rules import MAX_SUCCESSORS
from solver.trace import Trace

Progress = Callable[[int], None]
"""Is told now and then how many steps have been taken."""


@dataclass(frozen=True)
class Recording:
    trace: Trace
    stopped_by: str | None
    """The limit that ended it: `max_steps`, `max_seconds` or `memory`."""
    seconds: float


def record_search(search: Algorithm, progress: Progress | None = None) -> Recording:
    began, record = perf_counter(), Record()
    try:
        stopped_by = _drive(search, record, began + float(search.rules.max_seconds), progress)
    except OverflowError:
        why = msg("A path's cost grew too large to add exactly. Use smaller costs or a cost limit.")
        raise InputError("max_cost", why) from None
    return Recording(Trace(record), stopped_by, perf_counter() - began)


def _drive(
    search: Algorithm, record: Record, deadline: float, progress: Progress | None
) -> str | None:
    steps = search.steps(record)
    if search.problem.obstacle():
        next(steps, None)  # Only put the start on the frontier, so that there is a step 0.
        return None
    max_steps, events = search.rules.max_steps, record.events
    for taken, _ in enumerate(steps):
        if taken == max_steps:
            return "max_steps"
        if perf_counter() > deadline:
            return "max_seconds"
        if len(events) > MAX_SUCCESSORS:
            return "memory"
        if progress and not taken % 256:
            progress(taken)
    return None
