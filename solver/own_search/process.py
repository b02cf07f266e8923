"""Runs a student's file in a process of its own, which can be ended whatever the code is doing.

This is no sandbox: the process has all of the user's rights.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO, Any, TypeVar, cast

from solver.errors import InputError
from solver.own_search.faults import Fault, crashed, out_of_memory, stuck
from solver.own_search.guard import MAX_MEGABYTES, SILENT_SECONDS, Listener, Place, megabytes_in_use

Result = TypeVar("Result")

MAX_LIFE_SECONDS = 1200
"""The process then ends itself, in case its parent was killed."""
_POLL_SECONDS = 0.05
_START = f"""
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
from {__name__} import serve
serve()
"""


class Ended(Exception):
    """The process had to be ended, or it ended itself. `news` is the latest that it sent."""

    def __init__(self, fault: Fault, news: dict[str, Any]) -> None:
        self.fault, self.news = fault, news


def serve() -> None:
    """The child's side. It keeps its real output for pickles, out of the student's reach."""
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    faulthandler.dump_traceback_later(MAX_LIFE_SECONDS, exit=True)

    def send(item: object) -> None:
        channel.write(pickle.dumps(item))
        channel.flush()

    work = pickle.load(sys.stdin.buffer)
    try:
        send(("result", work(send)))
    except InputError as error:
        send(("error", error))
    os._exit(0)  # A thread that the student started must not keep the process alive.


def _read(channel: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    with suppress(EOFError, pickle.UnpicklingError, ValueError):
        while True:
            inbox.put(pickle.load(channel))
    inbox.put(None)


def _outcome(pid: int, inbox: SimpleQueue[Any]) -> Any:
    news: dict[str, Any] = {}
    place, heard_at, megabytes = None, monotonic(), 0.0
    while True:
        try:
            item = inbox.get(timeout=_POLL_SECONDS)
        except Empty:
            in_use = megabytes_in_use(pid)
            if place is None:
                megabytes = in_use
            elif in_use > megabytes + 2 * MAX_MEGABYTES:
                raise Ended(out_of_memory(place), news) from None
            elif monotonic() > heard_at + SILENT_SECONDS:
                raise Ended(stuck(place), news) from None
            continue
        match item:
            case None if place:
                raise Ended(crashed(place), news)
            case None:
                raise RuntimeError(
                    "The process ended while none of the student's code was running."
                )
            case ("result", result):
                return result
            case ("error", error):
                raise error
        news |= item
        place = Place(news["file"], news["line"]) if news.get("file") else None
        heard_at = monotonic()


def in_a_process(work: Callable[[Listener], Result]) -> Result:
    """`work` must pickle. The hash seed is fixed, so code that loops over a set is repeatable."""
    inbox: SimpleQueue[Any] = SimpleQueue()
    given = pickle.dumps(sys.path) + pickle.dumps(work)
    command, environment = (
        [sys.executable, "-P", "-c", _START],
        os.environ | {"PYTHONHASHSEED": "0"},
    )
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as child:
        assert child.stdin
        try:
            Thread(target=_read, args=(child.stdout, inbox), daemon=True).start()
            child.stdin.write(given)
            child.stdin.close()
            return cast(Result, _outcome(child.pid, inbox))
        finally:
            child.kill()
