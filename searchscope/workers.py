"""Processes for work that is slow or may crash, so that it never holds up a page."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, MutableSequence
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from solver.messages import Message, msg

Result = TypeVar("Result")

SPAWN = multiprocessing.get_context("spawn")
SLOTS = 64

_progress: MutableSequence[int] = [0] * SLOTS
_slot = 0


class Unavailable(Exception):
    """The server cannot do this just now, though the request is sound."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


BUSY = msg("The server is busy. Try again in a moment.")


def report_progress(done: int) -> None:
    """Called by work in a worker, for the page that is waiting on it."""
    _progress[_slot] = done


def _start_worker(progress: MutableSequence[int]) -> None:
    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work_in_slot(slot: int, work: Callable[..., Result], *args: Any) -> Result:
    global _slot
    _slot = slot
    return work(*args)


class Workers:
    """A pool that starts when it is first needed."""

    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool: ProcessPool | None = None
        self._lock = threading.Lock()
        self.progress: MutableSequence[int] = [0] * SLOTS

    def submit(
        self, work: Callable[..., Result], *args: Any, seconds: float, slot: int = 0
    ) -> Future[Result]:
        """Start work that is killed after `seconds`, or when its future is cancelled."""
        with self._lock:
            if self._pool is None or not self._pool.active:
                self.progress = SPAWN.RawArray("q", SLOTS)
                self._pool = ProcessPool(
                    self._processes,
                    initializer=_start_worker,
                    initargs=[self.progress],
                    context=SPAWN,
                )
                atexit.register(self.close)
            self.progress[slot] = 0
            return self._pool.schedule(_work_in_slot, [slot, work, *args], timeout=seconds)

    def close(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.stop()  # type: ignore[no-untyped-call]
                self._pool.join()
                self._pool = None


def outcome(future: Future[Result]) -> Result:
    """Wait for a worker's result."""
    try:
        return future.result()
    except (ProcessExpired, BrokenExecutor):
        raise Unavailable(msg("The process doing this work ended early. Try again.")) from None
    except TimeoutError:
        raise Unavailable(msg("This took too long, and was stopped.")) from None
