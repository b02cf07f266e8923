"""What one copy of the app shares between its visitors. All of it can be thrown away."""

import os
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from flask import current_app, request

from searchscope.explorer.host import Host
from searchscope.runtime.errors import Busy, Unavailable
from searchscope.runtime.jobs import Jobs
from searchscope.runtime.render_cache import RenderCache
from searchscope.runtime.runs import Runs
from searchscope.scenes.layout import Edges, lay_out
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
    "SITE": None,
    "DATA_DIR": None,
    "PROBLEM_FILES": (),
    "STORE_MEGABYTES": MEGABYTES,
    "SEARCH_PROCESSES": max(2, min(8, (os.cpu_count() or 2) - 1)),
    "MOST_SEARCHES": 12,
    "MOST_STREAMS": 300,
    "MOST_WAITING": 32,
    "CACHE_MEGABYTES": 600,
    "PATIENCE_SECONDS": 5,
}


class Services(Host):
    """The app's host. A subclass says where slow work runs, and how a request waits for it."""

    def __init__(
        self, config: Mapping[str, Any], store: Store, jobs: Callable[[int], Jobs]
    ) -> None:
        """`jobs` is given the size of its cache, in bytes."""
        budget = config["CACHE_MEGABYTES"] * MEGABYTE
        super().__init__(store, budget // 5)
        self.jobs = jobs(budget * 7 // 10)
        self.recall, self.keep = self.jobs.recall, self.jobs.keep
        self.runs = Runs(self.jobs, budget // 5, budget // 2, self.store)
        self.runs.on_clear = self.scene.cache_clear
        self.render_cache = RenderCache(budget // 10)
        self.streams: set[object] = set()
        """The playbacks that are under way."""
        self.waiters = threading.BoundedSemaphore(config["MOST_WAITING"])

    def retry(self, attempt: Callable[[float], Result | None]) -> Result:
        """Repeat an attempt, which is told how long it may take, while the visitor waits."""
        raise NotImplementedError

    def run_quick_task(self, work: Callable[..., Result], *args: Any, seconds: float) -> Result:
        """The result of short work in a worker, which is dropped if the visitor leaves."""
        raise NotImplementedError

    def poll(self, key: Hashable, work: Callable[[], Result], wait: float = 0) -> Result | None:
        return cast(Result | None, self.jobs.start(key, work, lambda value: value).result(wait))

    def wait_for(self, key: Hashable, work: Callable[[], Result]) -> Result:
        return self.retry(lambda seconds: self.poll(key, work, seconds))

    def run_layout(self, nodes: int, edges: Edges, layered: bool) -> list[Point] | None:
        try:
            return self.run_quick_task(lay_out, nodes, edges, layered, seconds=LAYOUT_SECONDS)
        except Busy:
            raise  # The picture will be cached, so the visitor should try again for a real layout.
        except Unavailable:
            return None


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


def finished_run(kind: str, options: Mapping[str, str]) -> BaseRun:
    def attempt(seconds: float) -> BaseRun | None:
        run = services().runs.get(kind, options, seconds)
        return run if run.finished else None

    return services().retry(attempt)
