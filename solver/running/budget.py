"""The steps and the time that a search may use."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from time import perf_counter

from solver.options import Number
from solver.progress import Watcher
from solver.recording import Limit
from solver.text.messages import Message, msg

_SECONDS_BETWEEN_REPORTS = 0.02

MAX_SECONDS = Number(
    "max_seconds",
    msg("Time limit (s)"),
    msg("The search stops after this many seconds, even if it has not finished."),
    Decimal(30),
    low=Decimal("0.001"),
    high=300,
)
STOPPED: dict[Limit | None, Message] = {
    Limit.STEPS: msg("**Stopped** at the step limit."),
    Limit.SECONDS: msg("**Stopped** at the time limit."),
    Limit.MEMORY: msg("**Stopped** at the memory limit."),
}


class LimitReached(Exception):
    def __init__(self, limit: Limit) -> None:
        self.limit = limit


class Budget:
    def __init__(self, max_steps: int, max_seconds: Decimal, progress: Watcher | None) -> None:
        self.steps, self.seconds = 0, 0.0
        self.stopped_by: Limit | None = None
        self._max_steps, self._progress = max_steps, progress
        self._began = self._next_report = perf_counter()
        self._deadline = self._began + float(max_seconds)

    def take_step(self) -> int:
        """Gives the step's number."""
        if self.steps == self._max_steps:
            raise LimitReached(Limit.STEPS)
        if perf_counter() > self._next_report:
            self.check_time()
        self.steps += 1
        return self.steps

    def check_time(self) -> None:
        """Slow work within a step calls this too."""
        if (now := perf_counter()) > self._next_report:
            if now > self._deadline:
                raise LimitReached(Limit.SECONDS)
            self._next_report = min(now + _SECONDS_BETWEEN_REPORTS, self._deadline)
            if self._progress:
                self._progress(self.steps)

    @contextmanager
    def spending(self) -> Iterator[None]:
        """The block ends early if it reaches a limit, which `stopped_by` then names."""
        try:
            yield
        except LimitReached as reached:
            self.stopped_by = reached.limit
        self.seconds = perf_counter() - self._began
