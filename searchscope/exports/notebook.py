"""The player as the output of a notebook's cell."""

import base64
import gzip
import re
import sys
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import tinycss2
from markupsafe import Markup

from searchscope.assets import stylesheets
from searchscope.explorer.host import Host
from searchscope.exports.formats import FIRST, LAST, PICTURE_OPTIONS, ExportRequest
from searchscope.exports.pages import draw_slides, render_document
from searchscope.exports.sides import Backdrops
from searchscope.exports.span import Span
from searchscope.templating import render
from solver import InputError
from solver.family import BaseRun
from solver.formats.store import current_store
from solver.options import parse_options, spell
from solver.text.messages import language, msg

MAX_PACKED_BYTES = 300_000
"""The compressed size of a player's steps, unless both `first` and `last` were given."""
MAX_UNPACKED_BYTES = 15_000_000
"""Their size in the browser, likewise."""


def display(runs: Sequence[BaseRun], options: Mapping[str, object]) -> None:
    _check(runs)
    parse_options((FIRST, LAST, *PICTURE_OPTIONS), options)  # Refuses any other option.
    wanted = ExportRequest.read({"format": "html"} | {n: spell(v) for n, v in options.items()})
    # A notebook has imported IPython already. IPython in a terminal has no kernel.
    ipython = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        why = msg(
            "show() needs a Jupyter notebook. For a player in a file, use "
            "searchscope export --format html."
        )
        raise RuntimeError(str(why))
    output = {"text/html": _as_html(runs, wanted), "text/plain": "\n".join(map(repr, runs))}
    ipython.display.display(output, raw=True)


def _check(runs: Sequence[BaseRun]) -> None:
    for name, run in zip(("run", "vs"), runs, strict=False):
        if not isinstance(run, BaseRun):
            why = msg("Give a run, which solve() returns, not {kind}.")
            raise InputError(name, why.using(kind=type(run).__name__))
    first, second = runs[0].problem, runs[-1].problem
    if type(first) is not type(second) and first.kind != second.kind:
        raise InputError("vs", msg("Give two runs of the same kind of problem."))


def _as_html(runs: Sequence[BaseRun], wanted: ExportRequest) -> str:
    span = Span.of(runs, wanted, Host(current_store()))
    backdrops = Backdrops(span)
    span, slides = _slides_that_fit(span, backdrops, wanted)
    document = partial(render_document, "exports/cell_player.html", span, slides, backdrops)
    player = document(styles=_styles_for(document(styles="")))
    # The steps are much alike, so they compress well. With no time stamp, diffs stay small.
    packed = base64.b64encode(gzip.compress(player.encode(errors="replace"), mtime=0)).decode()
    loader = render("exports/cell_loader.html", span=span, packed=packed, lang=language())
    return str(render("exports/cell.html", span=span, loader=str(loader), lang=language()))


def _slides_that_fit(
    span: Span, backdrops: Backdrops, wanted: ExportRequest
) -> tuple[Span, list[Markup]]:
    """Shortens the span at an end that was not given, so that the notebook stays small."""
    direction = -1 if wanted.first is None and wanted.last is not None else 1
    may_shorten = wanted.first is None or wanted.last is None
    places = span.places[::direction]
    slides, packer, packed, unpacked = [], zlib.compressobj(), 0, 0
    for slide in draw_slides("exports/cell_slide.html", span, backdrops, places, compact=True):
        slides.append(slide)
        packed += len(packer.compress(slide.encode(errors="replace")))
        packed += len(packer.flush(zlib.Z_SYNC_FLUSH))
        unpacked += len(slide)
        if may_shorten and (packed > MAX_PACKED_BYTES or unpacked > MAX_UNPACKED_BYTES):
            break
    return replace(span, places=places[: len(slides)][::direction]), slides[::direction]


def _styles_for(markup: str) -> str:
    """The explorer's styles, without the font and the rules that match nothing in the markup."""
    names = set(" ".join(re.findall(r'\s(?:class|id)="([^"]*)"', markup)).split())
    return "".join(_rules_using(names, stylesheets()))


def _rules_using(names: set[str], source: Any) -> Iterator[str]:
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        prelude = tinycss2.serialize(rule.prelude)
        if rule.type == "qualified-rule":
            # A name in brackets, as in :not(.lit), need not be there for the rule to match.
            outer = (token for token in rule.prelude if token.type not in ("function", "[] block"))
            selectors = tinycss2.serialize(outer).split(",")
            if any(names.issuperset(re.findall(r"[.#]([\w-]+)", each)) for each in selectors):
                yield rule.serialize()
        elif rule.lower_at_keyword == "media":
            yield f"@media{prelude}{{{''.join(_rules_using(names, rule.content))}}}"
        elif rule.lower_at_keyword != "font-face":
            yield rule.serialize()
