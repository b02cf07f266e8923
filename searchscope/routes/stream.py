"""Playback: frames sent as server-sent events, in time with the clock."""

import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, request, stream_with_context

from searchscope.frames import moment_of, render_frame
from searchscope.services import services, visitor_left
from searchscope.timeline import Playable
from searchscope.view import View
from searchscope.workers import Busy, Unavailable

routes = Blueprint("stream", __name__)

MOST_FRAMES_A_SECOND = 30


@routes.get("/<problem:kind>/stream")
def stream(kind: str) -> Response:
    return playback(lambda view: moment_of(kind, request.args, view))


def playback(show: Callable[[View | None], Playable]) -> Response:
    """`show` gives what is seen from a view, or from the URL's own view if given None."""
    first = show(None)
    streams = services().streams
    if not streams.acquire(blocking=False):
        raise Busy
    response = Response(
        stream_with_context(_play(show, first)),
        mimetype="text/event-stream",
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )
    response.call_on_close(streams.release)
    return response


def _play(show: Callable[[View], Playable], moment: Playable) -> Iterator[bytes]:
    speed = float(moment.view.speed)
    interval = 1 / min(speed, MOST_FRAMES_A_SECOND)
    due, owed = time.monotonic(), 0.0
    while True:
        # Bytes split at just the line ends that the protocol knows.
        yield b"data: " + b"\ndata: ".join(render_frame(moment).encode().splitlines()) + b"\n\n"
        if moment.timeline.ended:
            return
        # A frame that is late is skipped, never queued. Slow playback shows every step.
        previous, due = due, max(due + interval, time.monotonic())
        while (left := due - time.monotonic()) > 0:
            time.sleep(min(left, 0.25))
            if visitor_left():
                return
        owed += speed * (due - previous) if speed > MOST_FRAMES_A_SECOND else 1
        steps, owed = divmod(owed, 1)
        try:
            moment = show(moment.timeline.ahead(moment.view, int(steps)))
        except Unavailable:
            return  # The page sees the stream break off, asks again, and is told why.
