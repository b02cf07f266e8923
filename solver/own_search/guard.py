"""Runs a student's code within limits, and knows which of its lines is running.

The guard counts lines with `sys.settrace`, which needs no signal, thread or process, so it works in
a browser too. It cannot interrupt one long call into C. Only ending the process or worker can.
"""

import dis
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NamedTuple

import solver

MAX_LINES, MAX_SECONDS, MAX_PRINTED = 2_000_000, 5, 10_000_000
"""For a stretch with no request for successors."""
MAX_MEGABYTES = 500
MAX_KEPT = 20_000
"""How many printed characters are kept of one call."""
SILENT_SECONDS = MAX_SECONDS + 2
"""Code that has sent no news for this long is stuck in a call that the guard cannot interrupt."""
_CHECK_SECONDS, _NEWS_SECONDS = 0.005, 0.25

Listener = Callable[[dict[str, Any]], None]
"""Hears the `file` and `line` that are running, which are None while none of the student's is."""


class Place(NamedTuple):
    file: str
    line: int


class Limit(Enum):
    REQUESTS = auto()
    LINES = auto()
    SECONDS = auto()
    MEMORY = auto()
    OUTPUT = auto()


class Allowance(NamedTuple):
    requests: int = 0
    lines: int = MAX_LINES
    seconds: float = MAX_SECONDS


class Stop(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""

    def __init__(self, on_drop: Callable[[], None]) -> None:
        self._on_drop = on_drop

    def __del__(self) -> None:
        self._on_drop()


class _Output(io.TextIOBase):
    def __init__(self, on_write: Callable[[int], None]) -> None:
        self._kept, self._on_write = io.StringIO(), on_write

    def write(self, text: str) -> int:
        self._kept.write(text[: MAX_KEPT + 1 - self._kept.tell()])
        self._on_write(len(text))
        return len(text)

    def reconfigure(self, **settings: object) -> None:
        """Students call this on `sys.stdout` to choose an encoding, which text does not need."""

    def take(self) -> str:
        text, self._kept = self._kept.getvalue(), io.StringIO()
        return text[:MAX_KEPT] + "…" if len(text) > MAX_KEPT else text


def megabytes_in_use(pid: int | None = None) -> float:
    """Of this process or another. It is 0 for one that has ended."""
    if sys.platform == "emscripten":
        return 0  # The worker caps its memory, and Python raises MemoryError there.
    import psutil  # Most runs end before their first check.

    with suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss / 1e6
    return 0


@lru_cache(1024)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass`, on one line, is a single instruction, and never begins a new line."""
    jumps = (each for each in dis.get_instructions(code) if each.opcode in dis.hasjrel)
    return any(jump.argval == jump.offset for jump in jumps)


class Guard:
    """Guards the code in one file, and in the files beside it and below it."""

    def __init__(self, file: str, listener: Listener | None = None) -> None:
        self.file, self.listener = file, listener
        self.output = _Output(self._count_printed)
        self._folder = Path(file).parent
        installed = map(Path, (*solver.__path__, sys.prefix, sys.base_prefix))
        self._installed = [each for each in installed if each.is_relative_to(self._folder)]
        self._owned = {file: True}
        self._told: set[tuple[str, int]] = set()
        self._is_running = False
        self._news_due = 0.0
        self._reset(Allowance())

    def _reset(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.reached: Limit | None = None
        self.returned_at: Place | None = None
        self.most_lines = self._lines = self._printed = self._requests = 0
        self._began = self._asked_at = perf_counter()
        self._check_due = self._began + _CHECK_SECONDS
        self._megabytes_at_first: float | None = None

    def owns(self, filename: str) -> bool:
        if filename not in self._owned:
            path = Path(filename)
            is_beside = path.is_absolute() and path.is_relative_to(self._folder)
            self._owned[filename] = is_beside and not any(map(path.is_relative_to, self._installed))
        return self._owned[filename]

    def own_frames(self) -> Iterator[FrameType]:
        """The student's frames on the stack, innermost first."""
        frame = sys._getframe().f_back
        while frame:
            if self.owns(frame.f_code.co_filename):
                yield frame
            frame = frame.f_back

    @contextmanager
    def running(self, allowance: Allowance) -> Iterator[None]:
        self._reset(allowance)
        tracer, keyboard = sys.gettrace(), sys.stdin
        output: Any = self.output
        with redirect_stdout(output), redirect_stderr(output):
            sys.stdin, self._is_running = io.StringIO(), True
            sys.settrace(self._on_call)
            try:
                yield
            finally:
                sys.settrace(tracer)
                sys.stdin, self._is_running = keyboard, False
                self.most_lines = max(self.most_lines, self._lines)

    def count_request(self) -> None:
        self._requests += 1
        if self._requests > self.allowance.requests:
            self.stop(Limit.REQUESTS)
        self.most_lines = max(self.most_lines, self._lines)
        self._lines, self._printed, self._asked_at = 0, 0, perf_counter()

    def _count_printed(self, characters: int) -> None:
        self._printed += characters
        if self._printed > MAX_PRINTED:
            self.stop(Limit.OUTPUT)

    def stop(self, limit: Limit) -> None:
        if self._is_running:
            self.reached = self.reached or limit
            raise Stop(self._trace_again)

    def close(self) -> None:
        """Tell the listener that what follows is our own work, which may take long."""
        if self.listener:
            self.listener({"file": None, "line": None})

    def _trace_again(self) -> None:
        """Python stops tracing when a tracer raises, and a bare `except` may have dropped that."""
        if self._is_running and self.reached:
            for frame in self.own_frames():
                frame.f_trace = self._on_line
            sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self.owns(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        place = frame.f_code.co_filename, frame.f_lineno
        if event in ("line", "opcode"):
            self._lines += 1
            if self.reached or self._lines > self.allowance.lines:
                self.stop(Limit.LINES)
            if place not in self._told or perf_counter() > self._check_due:
                self._check(Place(*place))
        elif event == "return":
            self.returned_at = Place(*place)
        return self._on_line

    def _check(self, place: Place) -> None:
        now = perf_counter()
        # A line that gets stuck in C nearly always does so the first time that it runs.
        if self.listener and (place not in self._told or now > self._news_due):
            self.listener(place._asdict())
            self._news_due = now + _NEWS_SECONDS
        self._told.add(place)
        if now > self._check_due:
            if now - self._began > self.allowance.seconds or now - self._asked_at > MAX_SECONDS:
                self.stop(Limit.SECONDS)
            megabytes = megabytes_in_use()
            self._megabytes_at_first = self._megabytes_at_first or megabytes
            if megabytes - self._megabytes_at_first > MAX_MEGABYTES:
                self.stop(Limit.MEMORY)
            self._check_due = perf_counter() + _CHECK_SECONDS
