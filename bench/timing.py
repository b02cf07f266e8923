"""The one stopwatch, for us and the peers. It runs in their environments too."""

import gc
from collections.abc import Callable
from time import process_time
from typing import Any, NamedTuple

MAX_RUNS, ENOUGH_SECONDS = 7, 6


class Timed(NamedTuple):
    seconds: float
    answer: Any


def fastest(work: Callable[[], Any], before: Callable[[], object] = tuple) -> Timed:
    """The least processor time of several runs. `before` is not timed."""
    times: list[float] = []
    while len(times) < MAX_RUNS and sum(times) < ENOUGH_SECONDS:
        before()
        gc.collect()
        began = process_time()
        answer = work()
        times.append(process_time() - began)
    return Timed(min(times), answer)
