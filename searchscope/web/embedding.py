"""A page with `embed=on`, which is shown in a frame in another site's page."""

from urllib.parse import parse_qsl, urlencode

from flask import request

from searchscope.explorer.view import EMBED
from searchscope.web.preferences import PREFERENCES, theme
from solver.text.messages import language

CARRIED = (EMBED.name, *(option.name for option in PREFERENCES))
"""The options that go from page to page in the address, since a frame may have no cookies."""


def embedded() -> bool:
    return request.args.get(EMBED.name, "").strip().lower() == "on"


def _with_options(address: str, options: dict[str, str | None]) -> str:
    """An option whose value is None is removed."""
    path, _, query = address.partition("?")
    kept = [pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] not in options]
    pairs = kept + [(name, text) for name, text in options.items() if text]
    return f"{path}?{urlencode(pairs)}" if pairs else path


def in_this_language_and_theme(address: str) -> str:
    return _with_options(address, {"lang": language(), "theme": theme()})


def still_embedded(address: str) -> str:
    return _with_options(in_this_language_and_theme(address), {EMBED.name: "on"})


def full_page_address() -> str:
    """The page that was asked for, with its menus."""
    address = in_this_language_and_theme(request.script_root + request.full_path)
    return _with_options(address, {EMBED.name: None})
