"""Playback: frames sent as server-sent events, in time with the clock."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from flask import Blueprint, Response, current_app, make_response, request, stream_with_context

from searchscope.explorer.comparison import Playable
from searchscope.explorer.view import ViewOptions
from searchscope.runtime.errors import Busy, Unavailable
from searchscope.web.frames import render_frame
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services, visitor_left
from solver import InputError
from solver.text.messages import language, msg


def add_playback(routes: Blueprint, page: str, requested: Callable[..., Playable]) -> None:
    """Add the routes for one frame of a page, and for a stream of them."""

    @cached_page
    def html(kind: str) -> str:
        return render_frame(requested(kind, request.args))

    @routes.get(f"{page}/frame")
    def frame(kind: str) -> Response:
        response = make_response(html(kind=kind))
        response.headers["Content-Language"] = language()  # A page prefetches only its own.
        return response

    @routes.get(f"{page}/stream")
    def stream(kind: str) -> Response:
        return _stream(partial(requested, kind, request.args))


def _stream(show: Callable[[ViewOptions | None], Playable]) -> Response:
    """`show` returns the frame for a view, or for the URL's own view if given None."""
    first = show(None)
    streams = services().streams
    if len(streams) >= current_app.config["MOST_STREAMS"]:
        raise Busy  # The page then fetches its frames one by one.
    response = Response(
        stream_with_context(_play(show, first)),
        mimetype="text/event-stream",
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )
    streams.add(response)
    response.call_on_close(partial(streams.discard, response))
    return response


def _play(show: Callable[[ViewOptions | None], Playable], frame: Playable) -> Iterator[bytes]:
    # If an error ends the stream, the page requests a frame, and is shown the error then.
    with suppress(Unavailable, InputError):
        while frame.timeline.behind:  # After a restart, the search has to be run again.
            told = msg("Searching as far as this step…")
            yield f"event: waiting\ndata: {told}\n\n".encode()
            time.sleep(0.25)
            frame = show(None)
        yield from _frames(show, frame)


class _Messages:
    """The frames of one run as server-sent events. Each is rendered once, and then cached."""

    def __init__(self, frame: Playable) -> None:
        self._frame, self._cache = frame, services().render_cache
        key = self._frame_at(0).key
        self._name = key and f"{language()} {key}"  # A string is quicker to hash than a tuple.

    def _frame_at(self, at: int) -> Playable:
        timeline = self._frame.timeline
        return self._frame.seen_from(timeline.ahead(self._frame.view, at - timeline.at))

    def message(self, at: int) -> bytes:
        def render() -> bytes:
            # Split bytes, not text: str.splitlines also splits at line ends that SSE does not know.
            lines = render_frame(self._frame_at(at)).encode().splitlines()
            return b"data: " + b"\ndata: ".join(lines) + b"\n\n"

        return self._cache.get_or_render((self._name, at), render) if self._name else render()


def _frames(show: Callable[[ViewOptions], Playable], frame: Playable) -> Iterator[bytes]:
    speed, streams, due = float(frame.view.speed), services().streams, time.monotonic()
    messages, timeline = _Messages(frame), frame.timeline
    while True:
        yield messages.message(timeline.at)
        if timeline.ended:
            return
        # Fast playback goes in whole strides, so that its viewers are sent the same frames.
        stride = math.ceil(speed / _frames_a_second(len(streams)))
        # A frame that is late is skipped, never queued. Slow playback shows every step.
        previous, due = due, max(due + stride / speed, time.monotonic())
        while (left := due - time.monotonic()) > 0:
            time.sleep(min(left, 0.5))
            if visitor_left():
                return
        steps = stride * round((due - previous) * speed / stride) if stride > 1 else 1
        if timeline.open_ended:  # The search may have got further since.
            frame = show(timeline.ahead(frame.view, steps))
            messages, timeline = _Messages(frame), frame.timeline
        else:
            timeline = timeline._replace(at=min(timeline.at + steps, timeline.last))


def _frames_a_second(viewers: int) -> int:
    """The frame rate of each stream. It falls as more viewers share the server."""
    return 30 if viewers <= 20 else 10 if viewers <= 60 else 5
