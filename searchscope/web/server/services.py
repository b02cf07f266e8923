"""The server's host: it sends slow work to worker processes, and a request waits in its thread."""

from collections.abc import Callable, Mapping
from concurrent.futures import wait
from functools import partial
from typing import Any

from flask import abort

from searchscope.explorer.host import Result
from searchscope.runtime.process_jobs import ProcessJobs
from searchscope.runtime.workers import Workers, outcome
from searchscope.web.services import Services, visitor_left, waiting
from solver.formats.store import Store


class ServerServices(Services):
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.search_workers = Workers(config["SEARCH_PROCESSES"], niceness=15)
        """These run at low priority, so that pages and playback come first."""
        self.quick_workers = Workers(1)
        """For short work such as layout, which must not queue behind searches."""
        most, patience = config["MOST_SEARCHES"], config["PATIENCE_SECONDS"]
        jobs = partial(ProcessJobs, self.search_workers, most, patience=patience)
        super().__init__(config, Store.at(config["DATA_DIR"], config["STORE_MEGABYTES"]), jobs)

    def retry(self, attempt: Callable[[float], Result | None]) -> Result:
        if (result := attempt(0)) is not None:
            return result
        with waiting():
            while (result := attempt(0.5)) is None:
                if visitor_left():
                    abort(408)
        return result

    def run_quick_task(self, work: Callable[..., Result], *args: Any, seconds: float) -> Result:
        with waiting():
            future = self.quick_workers.submit(work, *args, seconds=seconds)
            while not wait([future], 0.5).done:
                if visitor_left():
                    future.cancel()
                    abort(408)
        return outcome(future)

    def close(self) -> None:
        self.search_workers.close()
        self.quick_workers.close()
