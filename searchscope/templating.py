"""Renders templates, with or without a web server."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, select_autoescape
from jinja2.ext import Extension
from markupsafe import Markup, escape

from searchscope.assets import ROOT
from solver.options import OptionName, spell
from solver.text.messages import Message, counted, excerpt, msg, sentences

_COMPILED = ROOT / "compiled-templates"
"""Only a published site has this folder."""


@lru_cache(maxsize=4096)
def _stressed(template: str) -> Markup:
    parts = escape(template).split("**")
    return Markup().join(
        Markup("<b>{}</b>").format(part) if index % 2 else part for index, part in enumerate(parts)
    )


def to_html(message: Message) -> Markup:
    """A message with its stressed words in bold. Its values stay text."""
    values = {name: _as_html(value) for name, value in message.values.items()}
    return _stressed(message.translated()).format(**values)


def _as_html(value: object) -> object:
    value = value.label if isinstance(value, OptionName) else value
    return to_html(value) if isinstance(value, Message) else value


def _finalize(value: object) -> object:
    if isinstance(value, Message):
        return to_html(value)
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return value


def _query(**options: object) -> str:
    return urlencode({name: spell(value) for name, value in options.items()})


def _as_choices(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


class _Unindent(Extension):
    """Drops the indentation of markup, which would otherwise be sent with every frame."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source) if str(name).endswith(".html") else source


def configure(environment: Environment) -> None:
    if _COMPILED.is_dir():
        environment.bytecode_cache = FileSystemBytecodeCache(str(_COMPILED))
    environment.add_extension(_Unindent)
    environment.finalize = _finalize
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals.update(msg=msg, counted=counted, sentences=sentences, query=_query)
    environment.filters.update(excerpt=excerpt, spell=spell, as_choices=_as_choices)


@cache
def _environment() -> Environment:
    escaped = select_autoescape(("html", "svg"))
    environment = Environment(loader=FileSystemLoader(ROOT / "templates"), autoescape=escaped)
    configure(environment)
    return environment


def precompile() -> None:
    _COMPILED.mkdir()
    for name in _environment().list_templates():
        _environment().get_template(name)


def render(template: str, /, **values: object) -> Markup:
    """For templates that need no request: frames, pictures and exports."""
    return Markup(_environment().get_template(template).render(values))
