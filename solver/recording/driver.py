"""Steps a search until it ends or a limit stops it."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import perf_counter

from solver.algorithms import Algorithm
from solver.algorithms.rules import MAX_BYTES, MAX_EVENTS
from solver.errors import InputError
from solver.recording.abridged import RECORDED_STEPS, Overview
from solver.recording.recorder import Recorder
from solver.recording.trace import Trace
from solver.text.messages import msg

Progress = Callable[[int], None]
"""Is told now and then how many steps have been taken."""


@dataclass(frozen=True)
class Recording:
    trace: Trace
    stopped_by: str | None
    """The limit that ended it: `max_steps`, `max_seconds` or `memory`."""
    seconds: float
    overview: Overview | None = None
    """The whole search in outline, if the trace holds only its first steps."""

    @property
    def steps(self) -> int:
        return self.overview.steps if self.overview else self.trace.steps


def record_search(search: Algorithm, progress: Progress | None = None) -> Recording:
    if search.informed:
        search.problem.prepare()  # Before the clock starts.
    began, recorder, max_steps = perf_counter(), Recorder(), search.rules.max_steps
    deadline = began + float(search.rules.max_seconds)
    unrecorded = search.unrecorded() if max_steps is None or max_steps > RECORDED_STEPS else None
    try:
        recorded = RECORDED_STEPS if unrecorded else max_steps
        stopped_by = _drive(search, recorder, recorded, deadline, progress)
    except OverflowError:
        why = msg("A path's cost grew too large to add exactly. Use smaller costs or a cost limit.")
        raise InputError("max_cost", why) from None
    overview = None
    if unrecorded and stopped_by == "max_steps":
        overview = Overview()
        stopped_by = _drive_unrecorded(
            unrecorded(max_steps, overview), overview, deadline, progress
        )
    return Recording(Trace(recorder), stopped_by, perf_counter() - began, overview)


def _drive_unrecorded(
    pauses: Iterator[None], overview: Overview, deadline: float, progress: Progress | None
) -> str | None:
    for _ in pauses:
        # It starts afresh, and must not stop short of what was recorded.
        if overview.steps > RECORDED_STEPS and perf_counter() > deadline:
            return "max_seconds"
        if progress:
            progress(overview.steps)
    return None if overview.path else "max_steps"


def _drive(
    search: Algorithm,
    recorder: Recorder,
    max_steps: int | None,
    deadline: float,
    progress: Progress | None,
) -> str | None:
    steps = search.steps(recorder)
    if search.problem.obstacle():
        next(steps, None)  # Only put the start on the frontier, so that there is a step 0.
        return None
    events, weigh_at = recorder.events, 0
    for taken, _ in enumerate(steps):
        if taken == max_steps:
            return "max_steps"
        if perf_counter() > deadline:
            return "max_seconds"
        if len(events) > weigh_at:
            weigh_at = len(events) + 10_000
            # A node's row, and its places on the frontier and among those reached, add about 130.
            weight = len(recorder.states) * (sys.getsizeof(recorder.states[-1]) + 130)
            if len(events) > MAX_EVENTS or weight > MAX_BYTES:
                return "memory"
        if progress and not taken % 256:
            progress(taken)
    return None
