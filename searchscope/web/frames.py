"""Renders the part of the page that changes from step to step."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from flask import render_template

from searchscope.explorer.comparison import Comparison, Playable
from searchscope.explorer.frame import Frame, frame_of
from searchscope.explorer.sides import blaming_the_second, split_sides
from searchscope.explorer.view import ViewOptions, read_view, search_options
from searchscope.runtime.errors import Busy
from searchscope.web.services import services, waiting
from solver.family import BaseRun
from solver.text.messages import language


def _run_for(kind: str, query: Mapping[str, str], view: ViewOptions, wait: float) -> BaseRun:
    """`wait` is how long to wait for a worker, if the view lies beyond the first steps."""
    runs, options = services().runs, search_options(query)
    run = runs.get(kind, options)
    beyond = view.step > run.trace.steps or view.move is not None or bool(view.part)
    if wait and beyond and not run.finished:
        with suppress(Busy), waiting():  # If too many are waiting, show progress instead.
            return runs.get(kind, options, wait)
    return run


def requested_frame(
    kind: str, query: Mapping[str, str], view: ViewOptions | None = None, wait: float = 0
) -> Frame:
    view = view or read_view(kind, query)
    return frame_of(_run_for(kind, query, view, wait), view, services())


def requested_comparison(
    kind: str, query: Mapping[str, str], view: ViewOptions | None = None, wait: float = 0
) -> Comparison:
    first, second = split_sides(query)
    view = view or read_view(kind, first)
    first_run = _run_for(kind, first, view, wait)
    with blaming_the_second():
        return Comparison(first_run, _run_for(kind, second, view, wait), view, services())


def render_frame(shown: Playable) -> str:
    """Frames are cached, since the students in a class watch the same few runs."""
    render, key = partial(render_template, shown.template, frame=shown), shown.key
    return services().render_cache.get_or_render((language(), key), render) if key else render()
