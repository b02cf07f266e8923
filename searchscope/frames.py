"""Renders the part of the page that changes from step to step."""

from collections.abc import Mapping
from dataclasses import replace

from flask import render_template

from searchscope.moment import Moment
from searchscope.services import services
from searchscope.view import View, search_options


def moment_of(kind: str, query: Mapping[str, str], view: View, wait: float = 0) -> Moment:
    """`wait` is how long to wait for a worker, if the view lies beyond the first steps."""
    runs, options = services().runs, search_options(query)
    live = runs.get(kind, options)
    if wait and not live.finished and (view.step > live.run.trace.steps or view.move is not None):
        live = runs.get(kind, options, wait)
    return Moment(live, view)


def render_frame(moment: Moment) -> str:
    """A class watches the same few runs, so the frames of finished runs are kept."""
    shared = services()
    key = (moment.live.key, moment.run.recording.seconds, replace(moment.view, speed=View.speed))
    with shared.frames_lock:
        html = shared.frames.get(key) if moment.live.finished else None
    if html is None:
        html = render_template("frame.html", moment=moment)
        if moment.live.finished and len(html) < shared.frames.maxsize:
            with shared.frames_lock:
                shared.frames[key] = html
    return html
