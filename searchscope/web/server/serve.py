"""Serves the app with waitress."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from typing import Any

import click
from flask import Flask
from waitress.server import create_server

from searchscope.runtime.runs import prepare_worker
from searchscope.web.server.connections import MAX_CONNECTIONS, connection_limit, tend_connections
from searchscope.web.server.network import in_a_link, open_to
from solver import InputError
from solver.text.messages import msg

SPARE_THREADS = 40
"""Threads beyond those for streams and long waits, so that pages still load under full load."""
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            why = msg("Port {port} is in use. Choose another with --port.", port=port)
            raise InputError("port", why) from None
        why = msg("Cannot listen on {host}, port {port}: {cause}", host=host, port=port)
        raise InputError("host", why.using(cause=error.strerror)) from None


def _create(app: Flask, listener: socket.socket) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is normal.
    if sys.platform == "linux":
        # Batch scheduling stops a waking thread from preempting the one that holds the GIL.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    server = create_server(
        app,
        sockets=[listener],
        threads=app.config["MOST_STREAMS"] + app.config["MOST_WAITING"] + SPARE_THREADS,
        connection_limit=connection_limit(),
        backlog=MAX_CONNECTIONS,
        cleanup_interval=1,
        channel_request_lookahead=1,  # Lets a stream notice that its viewer has gone.
        outbuf_high_watermark=1 << 18,  # Up to this much of what a stream has sent stays in memory.
        max_request_header_size=1 << 20,
        max_request_body_size=app.config["MAX_CONTENT_LENGTH"],
        asyncore_use_poll=True,
    )
    tend_connections(server)
    return server


def _warm_up(app: Flask) -> None:
    """Start the workers and compile the templates, so that the first visitors need not wait."""
    for _ in range(app.config["SEARCH_PROCESSES"]):
        app.extensions["searchscope"].search_workers.submit(prepare_worker, seconds=60)
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)


def _stop(*_: object) -> None:
    for number in STOP_SIGNALS:  # A second Ctrl-C should not interrupt the tidying up.
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def run_server(app: Flask, host: str, port: int, browser: bool, first_page: str = "") -> None:
    listener = _listen(host, port)
    warnings = open_to(app, host, listener.getsockname()[1])
    server = _create(app, listener)
    shown = "127.0.0.1" if host == "0.0.0.0" else in_a_link(host)
    address = f"http://{shown}:{listener.getsockname()[1]}/{first_page}"
    with closing(app.extensions["searchscope"]), suppress(KeyboardInterrupt):
        for number in STOP_SIGNALS:
            signal.signal(number, _stop)
        _warm_up(app)
        gc.freeze()  # Garbage collection pauses every stream, so exclude the app's own objects.
        click.echo(msg("Searchscope is at {address} (Ctrl-C stops it)", address=address))
        for warning in warnings:
            click.echo(warning)
        if browser:
            webbrowser.open(address)
        # In the main thread, waitress would wait for streams to end, or swallow the interrupt.
        loop = threading.Thread(target=server.run, daemon=True)
        loop.start()
        while loop.is_alive():
            loop.join(0.5)  # Windows cannot interrupt an endless wait.
        raise click.ClickException(str(msg("The server stopped by itself, for the reason above.")))
