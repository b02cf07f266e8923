"""Jobs that run in a helper, one at a time, so that a phone holds only one large search."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any

from searchscope.browser.helpers import Errand
from searchscope.browser.waiting import awaited
from searchscope.runtime.jobs import MAX_JOB_SECONDS, Job, Jobs

MAX_WAIT_SECONDS = 0.3
TICK_SECONDS = 0.2


class _HelperJob(Job[Any]):
    task: asyncio.Task[None]

    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__()
        self.errand, self.idle_ticks = Errand(work), 0

    @property
    def progress(self) -> int:
        return self.errand.progress

    def result(self, seconds: float = 0) -> Any:
        """A request pauses once, and briefly. Then its page shows progress, and asks again."""
        self.idle_ticks = 0
        if seconds and not self.done.is_set():
            most = min(seconds, MAX_WAIT_SECONDS)
            awaited("pause", lambda: asyncio.wait([self.task], timeout=most))
        return super().result()


class HelperJobs(Jobs):
    def __init__(self, cache_bytes: int, patience: float) -> None:
        super().__init__(cache_bytes, patience)
        self._turn = asyncio.Lock()
        self._supervisors: set[asyncio.Task[None]] = set()

    def _launch(
        self, key: Hashable, work: Callable[[], Any], then: Callable[[Any], Any]
    ) -> Job[Any]:
        job = _HelperJob(work)
        job.task = asyncio.create_task(self._run(key, job, then))
        supervisor = asyncio.create_task(self._supervise(key, job))
        self._supervisors.add(supervisor)  # The event loop keeps only a weak reference to a task.
        supervisor.add_done_callback(self._supervisors.discard)
        return job

    async def _run(self, key: Hashable, job: _HelperJob, then: Callable[[Any], Any]) -> None:
        try:
            async with self._turn:
                job.value = then(await job.errand.run(MAX_JOB_SECONDS))
            self.keep(key, job.value)
        except Exception as error:
            job.error = error
        job.done.set()

    async def _supervise(self, key: Hashable, job: _HelperJob) -> None:
        # Count ticks, not time: while this worker is busy, no page's request can reach the job.
        while not job.done.is_set() and job.idle_ticks * TICK_SECONDS < self._patience:
            await asyncio.wait([job.task], timeout=TICK_SECONDS)
            job.idle_ticks += 1
        job.task.cancel()
        if job.error:
            await asyncio.sleep(1)  # Keep the error for a second, so that a polling page sees it.
        del self.running[key]
