"""Renders the part of the page that changes from step to step."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from flask import render_template

from searchscope.explorer.comparison import Comparison
from searchscope.explorer.paths.frame import Frame
from searchscope.explorer.sides import blaming_the_second, split_sides
from searchscope.explorer.timeline import Playable
from searchscope.explorer.view import ViewOptions, read_view, search_options
from searchscope.runtime.runs import LiveRun
from searchscope.runtime.workers import Busy
from searchscope.web.services import services, waiting
from solver.text.messages import language


def _run_for(kind: str, query: Mapping[str, str], view: ViewOptions, wait: float) -> LiveRun:
    """`wait` is how long to wait for a worker, if the view lies beyond the first steps."""
    runs, options = services().runs, search_options(query)
    live = runs.get(kind, options)
    beyond = view.step > live.run.trace.steps or view.move is not None or bool(view.part)
    if wait and beyond and not live.finished:
        with suppress(Busy), waiting():  # With no room to wait, the page shows progress.
            return runs.get(kind, options, wait)
    return live


def frame_of(
    kind: str, query: Mapping[str, str], view: ViewOptions | None = None, wait: float = 0
) -> Frame:
    view = view or read_view(kind, query)
    return Frame(_run_for(kind, query, view, wait), view)


def comparison_of(
    kind: str, query: Mapping[str, str], view: ViewOptions | None = None, wait: float = 0
) -> Comparison:
    first, second = split_sides(query)
    view = view or read_view(kind, first)
    first_run = _run_for(kind, first, view, wait)
    with blaming_the_second():
        return Comparison(first_run, _run_for(kind, second, view, wait), view)


def render_frame(shown: Playable) -> str:
    """A class watches the same few runs, so frames are kept."""
    draw, key = partial(render_template, shown.template, frame=shown), shown.key
    return services().render_cache.get_or_render((language(), key), draw) if key else draw()
