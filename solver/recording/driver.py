"""Runs a search until it ends or a limit stops it, and returns its trace."""

import sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from time import perf_counter

from solver.errors import InputError
from solver.memory import limit
from solver.progress import Watcher
from solver.recording.recorder import Recorder
from solver.recording.trace import Limit, Trace
from solver.text.messages import msg

MAX_EVENTS, MAX_BYTES = 10_000_000, limit(10**9, in_a_browser=150_000_000)
"""A search is stopped after this many events, or when its nodes take about this much memory."""
NODE_BYTES = 130
"""Roughly what a node's row, frontier entry and entry in `reached` add to its state."""


def record_search(
    start: Callable[[Recorder], Iterator[None]],
    max_steps: int | None,
    max_seconds: Decimal,
    progress: Watcher | None = None,
) -> Trace:
    began, recorder = perf_counter(), Recorder()
    deadline, events = began + float(max_seconds), recorder.events

    def run() -> Limit | None:
        next_memory_check = 0
        for taken, _ in enumerate(start(recorder)):
            if taken == max_steps:
                return Limit.STEPS
            if perf_counter() > deadline:
                return Limit.SECONDS
            if len(events) > next_memory_check:
                next_memory_check = len(events) + 10_000
                memory = len(recorder.states) * (sys.getsizeof(recorder.states[-1]) + NODE_BYTES)
                if len(events) > MAX_EVENTS or memory > MAX_BYTES:
                    return Limit.MEMORY
            if progress and taken % 256 == 0:
                progress(taken)
        return None

    try:
        trace = Trace(recorder, run())
    except OverflowError:
        why = msg("A path's cost grew too large to add exactly. Use smaller costs or a cost limit.")
        raise InputError("max_cost", why) from None
    trace.seconds = perf_counter() - began
    return trace
