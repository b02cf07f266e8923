"""Serves the app with waitress."""

import errno
import gc
import signal
import socket
import threading
import webbrowser
from contextlib import closing, suppress

import click
import ifaddr
from flask import Flask
from waitress.server import create_server

from searchscope.guard import LOOPBACK_NAMES
from solver.errors import InputError
from solver.messages import Message, msg

EVERYWHERE = ("0.0.0.0", "::")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "hyper-v")
SPARE_THREADS = 40
"""Beyond one for each stream and each long wait, so that pages open while a full hall plays."""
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


def _in_a_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _network_addresses() -> list[str]:
    """This computer's IPv4 addresses that others may reach, the likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found, key=lambda each: each[0])]


def open_to(app: Flask, host: str, port: int) -> list[Message]:
    """Set the names that the app answers to and gives out, and say who can now use it."""
    name = _in_a_link(host)
    addresses = _network_addresses() if host in EVERYWHERE else [name]
    if app.config["TRUSTED_HOSTS"] == LOOPBACK_NAMES:
        own = socket.gethostname().lower()
        app.config["TRUSTED_HOSTS"] = [*LOOPBACK_NAMES, *addresses, own, f"{own}.local"]
    if name in LOOPBACK_NAMES or host.startswith("127."):
        return []
    if not addresses:
        return [msg("This computer is on no network, so nobody else can reach it yet.")]
    links = [f"http://{address}:{port}/" for address in addresses]
    app.config["SHARE_ADDRESS"] = app.config["SHARE_ADDRESS"] or links[0]
    shared = msg(
        "Shared at {links}\nAnyone on this network can use it, with no password: they can run "
        "searches, upload files, and open any upload whose link they have."
    )
    return [shared.using(links=", ".join(links))]


def _stop(*_: object) -> None:
    for number in STOP_SIGNALS:  # A second Ctrl-C should not interrupt the tidying up.
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def serve(app: Flask, host: str, port: int, browser: bool, first_page: str = "") -> None:
    listener = _listen(host, port)
    warnings = open_to(app, host, listener.getsockname()[1])
    threads = app.config["MOST_STREAMS"] + app.config["MOST_WAITING"] + SPARE_THREADS
    server = create_server(
        app,
        sockets=[listener],
        threads=threads,
        connection_limit=threads * 3,
        channel_request_lookahead=1,  # Lets a stream notice that its viewer has gone.
        outbuf_high_watermark=1 << 18,  # Up to this much of what a stream has sent stays in memory.
        max_request_header_size=1 << 20,
        max_request_body_size=app.config["MAX_CONTENT_LENGTH"],
        asyncore_use_poll=True,
    )
    shown = "127.0.0.1" if host == "0.0.0.0" else _in_a_link(host)
    address = f"http://{shown}:{listener.getsockname()[1]}/{first_page}"
    gc.freeze()  # Collections pause every stream, and need not look through the app itself.
    with closing(app.extensions["searchscope"]), suppress(KeyboardInterrupt):
        for number in STOP_SIGNALS:
            signal.signal(number, _stop)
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
