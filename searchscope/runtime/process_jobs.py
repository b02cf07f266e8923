"""Jobs that run in worker processes, each watched by a thread."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from typing import Any

from searchscope.runtime.errors import Busy
from searchscope.runtime.jobs import MAX_JOB_SECONDS, Job, Jobs
from searchscope.runtime.workers import SLOTS, Workers, outcome


class _ProcessJob(Job[Any]):
    def __init__(self, workers: Workers, slot: int) -> None:
        super().__init__()
        self.slot, self._workers = slot, workers

    @property
    def progress(self) -> int:
        return self._workers.progress[self.slot]


class ProcessJobs(Jobs):
    def __init__(self, workers: Workers, most: int, cache_bytes: int, patience: float) -> None:
        super().__init__(cache_bytes, patience)
        self._workers, self._free_slots = workers, set(range(min(most, SLOTS)))

    def _launch(
        self, key: Hashable, work: Callable[[], Any], then: Callable[[Any], Any]
    ) -> Job[Any]:
        if not self._free_slots:
            raise Busy
        job = _ProcessJob(self._workers, self._free_slots.pop())
        threading.Thread(target=self._supervise, args=(key, job, work, then), daemon=True).start()
        return job

    def _supervise(
        self, key: Hashable, job: _ProcessJob, work: Callable[[], Any], then: Callable[[Any], Any]
    ) -> None:
        try:
            future = self._workers.submit(work, seconds=MAX_JOB_SECONDS, slot=job.slot)
            while not wait([future], 0.2).done:
                if time.monotonic() - job.wanted_at > self._patience:
                    future.cancel()
                    raise Busy
            job.value = then(outcome(future))
            self.keep(key, job.value)
        except Exception as error:
            job.error = error
        self._free_slots.add(job.slot)
        job.done.set()
        if job.error and time.monotonic() - job.wanted_at <= self._patience:
            time.sleep(1)  # Keep the error for a second, so that a polling page sees it.
        with self._lock:
            del self.running[key]
