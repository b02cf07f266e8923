"""Worker processes for work that is slow or may crash, so that it never blocks a page."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, MutableSequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from searchscope.runtime.errors import ENDED_EARLY, TIMED_OUT, Busy, Unavailable
from solver.progress import watching

Result = TypeVar("Result")

SPAWN = multiprocessing.get_context("spawn")
SLOTS = 64

_progress: MutableSequence[int] = [0] * SLOTS
_slot = 0


def _report_progress(done: int) -> None:
    """Publish the progress of this worker's current job, for the page that is waiting on it."""
    _progress[_slot] = done


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Only the server should handle Ctrl-C. Workers inherit this signal mask as they start."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it later would unblock SIGINT.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(progress: MutableSequence[int], niceness: int) -> None:
    global _progress
    _progress = progress
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work_in_slot(slot: int, work: Callable[..., Result], *args: Any) -> Result:
    global _slot
    _slot = slot
    with watching(_report_progress):
        return work(*args)


class Workers:
    """A pool that starts when it is first needed."""

    def __init__(self, processes: int, niceness: int = 0) -> None:
        self._processes, self._niceness = processes, niceness
        self._closed = False
        self._pool: ProcessPool | None = None
        self._lock = threading.Lock()
        self.progress: MutableSequence[int] = [0] * SLOTS

    def submit(
        self, work: Callable[..., Result], *args: Any, seconds: float, slot: int = 0
    ) -> Future[Result]:
        """Start work that is killed after `seconds`, or when its future is cancelled."""
        with self._lock, _sigint_blocked():
            if self._closed:
                raise Busy
            if self._pool is None or not self._pool.active:
                self._end_pool()  # A broken pool may still have live workers.
                self.progress = SPAWN.RawArray("q", SLOTS)
                self._pool = ProcessPool(
                    self._processes,
                    initializer=_start_worker,
                    initargs=[self.progress, self._niceness],
                    context=SPAWN,
                )
                atexit.register(self.close)
            self.progress[slot] = 0
            return self._pool.schedule(_work_in_slot, [slot, work, *args], timeout=seconds)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._end_pool()

    def _end_pool(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None


def outcome(future: Future[Result]) -> Result:
    """Wait for a worker's result."""
    try:
        return future.result()
    except (ProcessExpired, BrokenExecutor):
        raise Unavailable(ENDED_EARLY) from None
    except TimeoutError:
        raise Unavailable(TIMED_OUT) from None
