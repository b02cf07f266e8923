"""Lets ordinary code wait in a worker that must never block.

Code that needs something slow raises NotYet, and is run again from its start when the thing is
there. That is safe, because a request only ever fills caches and saves files by their hash.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from solver.errors import Interruption

Result = TypeVar("Result")

_GLANCE_SECONDS = 0.1
_started: ContextVar[dict[Hashable, asyncio.Future[Any]]] = ContextVar("started")


class NotYet(Interruption):
    """Not an Exception, so that no handler between here and `patiently` catches it."""

    def __init__(self, awaited: Awaitable[Any]) -> None:
        self.awaited = asyncio.ensure_future(awaited)


def awaited(key: Hashable, start: Callable[[], Awaitable[Result]]) -> Result:
    """The result of something slow, which is started once however often the code is run again."""
    started = _started.get()
    if key not in started:
        started[key] = asyncio.ensure_future(start())
    if not started[key].done():
        raise NotYet(started[key])
    return cast(Result, started[key].result())


async def patiently(
    work: Callable[[], Result], abandoned: Callable[[], bool] = bool
) -> Result | None:
    """Run the work until it gets through. None if it is abandoned meanwhile."""
    started: dict[Hashable, asyncio.Future[Any]] = {}
    _started.set(started)
    try:
        while not abandoned():
            try:
                return work()
            except NotYet as not_yet:
                pending = not_yet.awaited
            while not (pending.done() or abandoned()):
                await asyncio.wait([pending], timeout=_GLANCE_SECONDS)
        return None
    finally:
        for future in started.values():
            future.cancel()
