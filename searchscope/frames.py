"""Renders the part of the page that changes from step to step."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from flask import render_template

from searchscope.comparison import Comparison
from searchscope.moment import Moment
from searchscope.runs import LiveRun
from searchscope.services import services, waiting
from searchscope.sides import blaming_the_second, split_sides
from searchscope.timeline import Playable
from searchscope.view import View, read_view, search_options
from searchscope.workers import Busy
from solver.messages import language


def _run_for(kind: str, query: Mapping[str, str], view: View, wait: float) -> LiveRun:
    """`wait` is how long to wait for a worker, if the view lies beyond the first steps."""
    runs, options = services().runs, search_options(query)
    live = runs.get(kind, options)
    beyond = view.step > live.run.trace.steps or view.move is not None or bool(view.part)
    if wait and beyond and not live.finished:
        with suppress(Busy), waiting():  # With no room to wait, the page shows progress.
            return runs.get(kind, options, wait)
    return live


def moment_of(
    kind: str, query: Mapping[str, str], view: View | None = None, wait: float = 0
) -> Moment:
    view = view or read_view(kind, query)
    return Moment(_run_for(kind, query, view, wait), view)


def comparison_of(
    kind: str, query: Mapping[str, str], view: View | None = None, wait: float = 0
) -> Comparison:
    first, second = split_sides(query)
    view = view or read_view(kind, first)
    first_run = _run_for(kind, first, view, wait)
    with blaming_the_second():
        return Comparison(first_run, _run_for(kind, second, view, wait), view)


def render_frame(shown: Playable) -> str:
    """A class watches the same few runs, so frames are kept."""
    draw, key = partial(render_template, shown.template, moment=shown), shown.key
    return services().drawings.draw_once((language(), key), draw) if key else draw()
