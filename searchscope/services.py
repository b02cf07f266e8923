"""What one copy of the app shares between its visitors. All of it can be thrown away."""

import os
import threading
from collections.abc import Hashable, Mapping
from typing import Any

from cachetools import LRUCache
from flask import abort, current_app, request

from searchscope.guard import LOOPBACK_NAMES
from searchscope.jobs import Jobs
from searchscope.runs import LiveRun, Runs
from searchscope.workers import Workers
from solver.sources import MOST_BYTES
from solver.store import MEGABYTES, Store

MEGABYTE = 1 << 20
DEFAULTS = {
    "TRUSTED_HOSTS": LOOPBACK_NAMES,
    "MAX_CONTENT_LENGTH": MOST_BYTES + 100_000,
    "MAX_FORM_MEMORY_SIZE": 20_000_000,
    "SHARE_ADDRESS": None,
    "DATA_DIR": None,
    "STORE_MEGABYTES": MEGABYTES,
    "SEARCH_PROCESSES": max(2, min(8, (os.cpu_count() or 2) - 1)),
    "MOST_SEARCHES": 12,
    "MOST_STREAMS": 120,
    "CACHE_MEGABYTES": 600,
    "PATIENCE_SECONDS": 5,
}


class Services:
    def __init__(self, config: Mapping[str, Any]) -> None:
        budget = config["CACHE_MEGABYTES"] * MEGABYTE
        self.searchers = Workers(config["SEARCH_PROCESSES"])
        self.chores = Workers(1)
        """For short work such as layout, which must not queue behind searches."""
        self.jobs = Jobs(
            self.searchers, config["MOST_SEARCHES"], budget * 7 // 10, config["PATIENCE_SECONDS"]
        )
        self.store = Store.at(config["DATA_DIR"], config["STORE_MEGABYTES"])
        self.runs = Runs(self.jobs, budget // 4, self.store)
        self.frames: LRUCache[Hashable, str] = LRUCache(budget // 20, len)
        self.frames_lock = threading.Lock()
        self.streams = threading.BoundedSemaphore(config["MOST_STREAMS"])

    def close(self) -> None:
        self.searchers.close()
        self.chores.close()


def services() -> Services:
    found: Services = current_app.extensions["searchscope"]
    return found


def visitor_left() -> bool:
    return bool(request.environ.get("waitress.client_disconnected", bool)())


def finished_run(kind: str, options: Mapping[str, str]) -> LiveRun:
    """Wait for a whole run, for as long as the visitor does."""
    while not (live := services().runs.get(kind, options, wait=0.5)).finished:
        if visitor_left():
            abort(408)
    return live
