"""The names and addresses by which others can reach this computer's server."""

import re
import socket

import ifaddr
from flask import Flask

from searchscope.web.guard import LOOPBACK_NAMES
from solver.text.messages import Message, msg

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|vnic|utun|tun|tap|wg|zt)"
    r"|virtualbox|vmware|hyper-v|vethernet|virtual adapter|vpn|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)
"""Adapters that lead to virtual machines or tunnels. Windows gives descriptions, not names."""


def in_a_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _network_addresses() -> list[str]:
    """This computer's IPv4 addresses that others may reach, the likeliest first."""
    adapters = sorted(ifaddr.get_adapters(), key=lambda each: bool(_VIRTUAL.search(each.nice_name)))
    found = (ip.ip for adapter in adapters for ip in adapter.ips)
    return [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]


def open_to(app: Flask, host: str, port: int) -> list[Message]:
    """Set the app's trusted hosts and share address. Return warnings about who can reach it."""
    name = in_a_link(host)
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
