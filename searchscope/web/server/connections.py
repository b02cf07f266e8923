"""Tunes waitress for thousands of connections. Its event loop polls every one on each pass."""

import select
import sys
import time
from typing import Any

IDLE_SECONDS = 2
"""A browser keeps six connections open for minutes, and each one slows the server's loop."""
MAX_CONNECTIONS, MAX_FOR_SELECT = 4000, 500
"""Windows has only `select`, which fails past 512 sockets."""
SPARE_FILES = 100
MANY_CONNECTIONS, REST_SECONDS = 200, 0.005


def connection_limit() -> int:
    """Raise the limit on open files as far as is needed and allowed. macOS starts with 256."""
    if sys.platform == "win32" or not hasattr(select, "poll"):
        return MAX_FOR_SELECT
    import resource

    files, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + SPARE_FILES
    if 0 <= files < wanted:  # RLIM_INFINITY is negative on Linux.
        files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
        return max(files // 2, files - SPARE_FILES)
    return MAX_CONNECTIONS


def tend_connections(server: Any) -> None:
    """Patch three behaviours of a waitress server that it has no settings for."""
    original_maintenance, accept_one = server.maintenance, server.handle_accept
    original_readable, channels = server.readable, server.active_channels

    def drop_idle(now: float) -> None:
        """Close idle connections early. Waitress's one timeout must stay long, for slow uploads."""
        original_maintenance(now)
        for channel in channels.values():
            in_use = channel.request or channel.requests or channel.total_outbufs_len
            if not in_use and channel.last_activity < now - IDLE_SECONDS:
                channel.will_close = True

    def accept_all() -> None:
        """Accept all waiting connections. Waitress takes one a pass, which is slow under load."""
        before = -1
        while before < len(channels) < server.adj.connection_limit:
            before = len(channels)
            accept_one()

    def pause_if_crowded() -> bool:
        """Sleep before a pass, so that it handles more events and request threads get to run."""
        if len(channels) > MANY_CONNECTIONS:
            time.sleep(REST_SECONDS)
        return bool(original_readable())

    server.maintenance, server.handle_accept = drop_idle, accept_all
    server.readable = pause_if_crowded
