"""What one copy of the app shares between its visitors. All of it can be thrown away."""

import os
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import wait
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from flask import abort, current_app, request

from searchscope.explorer.host import Host
from searchscope.runtime.jobs import Jobs
from searchscope.runtime.render_cache import RenderCache
from searchscope.runtime.runs import Runs
from searchscope.runtime.workers import Busy, Unavailable, Workers, outcome
from searchscope.web.guard import LOOPBACK_NAMES
from solver.family import BaseRun
from solver.formats.files import MAX_BYTES
from solver.formats.graph import Point
from solver.formats.store import MEGABYTES, Store

Result = TypeVar("Result")

MEGABYTE = 1 << 20
LAYOUT_SECONDS = 20
DEFAULTS = {
    "TRUSTED_HOSTS": LOOPBACK_NAMES,
    "MAX_CONTENT_LENGTH": MAX_BYTES + 100_000,
    "MAX_FORM_MEMORY_SIZE": 20_000_000,
    "SHARE_ADDRESS": None,
    "DATA_DIR": None,
    "STORE_MEGABYTES": MEGABYTES,
    "SEARCH_PROCESSES": max(2, min(8, (os.cpu_count() or 2) - 1)),
    "MOST_SEARCHES": 12,
    "MOST_STREAMS": 300,
    "MOST_WAITING": 32,
    "CACHE_MEGABYTES": 600,
    "PATIENCE_SECONDS": 5,
}


class Services(Host):
    """The server's host: it sends slow work to worker processes."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        budget = config["CACHE_MEGABYTES"] * MEGABYTE
        super().__init__(Store.at(config["DATA_DIR"], config["STORE_MEGABYTES"]), budget // 5)
        self.search_workers = Workers(config["SEARCH_PROCESSES"], niceness=15)
        """These run at low priority, so that pages and playback come first."""
        self.quick_workers = Workers(1)
        """For short work such as layout, which must not queue behind searches."""
        most, patience = config["MOST_SEARCHES"], config["PATIENCE_SECONDS"]
        self.jobs = Jobs(self.search_workers, most, budget * 7 // 10, patience)
        self.recall, self.keep = self.jobs.recall, self.jobs.keep
        self.runs = Runs(self.jobs, budget // 5, budget // 2, self.store)
        self.runs.on_clear = self.scene.cache_clear
        self.render_cache = RenderCache(budget // 10)
        self.streams: set[object] = set()
        """The playbacks that are under way."""
        self.waiters = threading.BoundedSemaphore(config["MOST_WAITING"])

    def poll(self, key: Hashable, work: Callable[[], Result], wait: float = 0) -> Result | None:
        return cast(Result | None, self.jobs.start(key, work, lambda value: value).result(wait))

    def wait_for(self, key: Hashable, work: Callable[[], Result]) -> Result:
        return _retry(lambda seconds: self.poll(key, work, seconds))

    def run_layout(self, work: Callable[[], list[Point]]) -> list[Point] | None:
        try:
            return run_quick_task(work, seconds=LAYOUT_SECONDS)
        except Busy:
            raise  # The picture will be cached, so the visitor should try again for a real layout.
        except Unavailable:
            return None

    def close(self) -> None:
        self.search_workers.close()
        self.quick_workers.close()


def services() -> Services:
    return cast(Services, current_app.extensions["searchscope"])


def visitor_left() -> bool:
    return bool(request.environ.get("waitress.client_disconnected", bool)())


@contextmanager
def waiting() -> Iterator[None]:
    """Wraps any long wait. It limits how many there are, so that threads stay free for pages."""
    waiters = services().waiters
    if not waiters.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        waiters.release()


def _retry(attempt: Callable[[float], Result | None]) -> Result:
    """Repeat an attempt, which is told how long it may take, for as long as the visitor waits."""
    if (result := attempt(0)) is not None:
        return result
    with waiting():
        while (result := attempt(0.5)) is None:
            if visitor_left():
                abort(408)
    return result


def finished_run(kind: str, options: Mapping[str, str]) -> BaseRun:
    def attempt(seconds: float) -> BaseRun | None:
        run = services().runs.get(kind, options, seconds)
        return run if run.finished else None

    return _retry(attempt)


def run_quick_task(work: Callable[..., Result], *args: Any, seconds: float) -> Result:
    """The result of short work in a worker, which is dropped if the visitor leaves."""
    with waiting():
        future = services().quick_workers.submit(work, *args, seconds=seconds)
        while not wait([future], 0.5).done:
            if visitor_left():
                future.cancel()
                abort(408)
    return outcome(future)
