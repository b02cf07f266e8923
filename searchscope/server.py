"""Serves the app with waitress."""

import errno
import ipaddress
import socket
import webbrowser

import click
from flask import Flask
from waitress.server import create_server

from searchscope.guard import LOOPBACK_NAMES
from solver.errors import InputError
from solver.messages import msg

SPARE_THREADS = 40
"""Beyond one for each stream, so that pages open while a full hall is playing."""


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


def serve(app: Flask, host: str, port: int, browser: bool, first_page: str = "") -> None:
    listener = _listen(host, port)
    local = ipaddress.ip_address(listener.getsockname()[0]).is_loopback
    if app.config["TRUSTED_HOSTS"] == LOOPBACK_NAMES:
        app.config["TRUSTED_HOSTS"] = [*LOOPBACK_NAMES, host] if local else None
    threads = app.config["MOST_STREAMS"] + SPARE_THREADS
    server = create_server(
        app,
        sockets=[listener],
        threads=threads,
        connection_limit=threads * 3,
        channel_request_lookahead=1,  # Lets a stream notice that its viewer has gone.
        max_request_header_size=1 << 20,
        max_request_body_size=app.config["MAX_CONTENT_LENGTH"],
        asyncore_use_poll=True,
    )
    shown = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{listener.getsockname()[1]}/{first_page}"
    click.echo(msg("Searchscope is at {address} (Ctrl-C stops it)", address=address))
    if browser:
        webbrowser.open(address)
    try:
        server.run()
    finally:
        app.extensions["searchscope"].close()
