"""A cache of frames, pages and parts of pages, as HTML or as the bytes that are sent."""

import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, AnyStr

KEY_BYTES = 600


class RenderCache:
    """Reading takes no lock: hundreds of streams would queue behind any thread that held one.

    So it cannot be a least-recently-used list. It has two generations instead, and drops the older
    when the newer fills half of the memory allowed. What is read moves to the newer.
    """

    def __init__(self, most_bytes: int) -> None:
        self._room = self._half = most_bytes // 2
        self._newer: dict[Hashable, Any] = {}
        self._older: dict[Hashable, Any] = {}
        self._under_way: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable) -> Any:
        if (content := self._newer.get(key)) is not None:
            return content
        if (older := self._older.get(key)) is not None:
            self.keep(key, older)
        return older

    def keep(self, key: Hashable, content: str | bytes) -> None:
        # Not len: one non-Latin character makes Python store a whole string at two bytes each.
        self._room -= sys.getsizeof(content) + KEY_BYTES
        self._newer[key] = content
        if self._room < 0:
            self._room, self._older, self._newer = self._half, self._newer, {}

    def get_or_render(self, key: Hashable, render: Callable[[], AnyStr]) -> AnyStr:
        """Visitors who ask together wait for one of them to draw it."""
        content: AnyStr | None = self.get(key)
        if content is not None:
            return content
        try:
            with self._under_way.setdefault(key, threading.Lock()):
                content = self.get(key)
                if content is None:
                    self.keep(key, content := render())
                return content
        finally:
            self._under_way.pop(key, None)
