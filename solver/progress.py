"""Lets a terminal or a page watch slow work, such as building tables or marking a class."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[int], None]
"""Is told how far work has got: a search's steps, or else a percentage that ends at 100."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(done: int) -> None:
    if watcher := _watcher.get():
        watcher(done)
