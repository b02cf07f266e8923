"""A cache of frames, pages and parts of pages, as HTML or as the bytes that are sent."""

import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, AnyStr

KEY_BYTES = 600


class RenderCache:
    """A two-generation cache. Reads take no lock, which hundreds of streams would queue behind.

    An LRU list would need one. Instead, the older generation is dropped when the newer one fills
    half of the memory allowed. An entry that is read is copied to the newer generation.
    """

    def __init__(self, most_bytes: int) -> None:
        self._room = self._half = most_bytes // 2
        self._newer: dict[Hashable, Any] = {}
        self._older: dict[Hashable, Any] = {}
        self._render_locks: dict[Hashable, threading.Lock] = {}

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
        """Render on a cache miss. Concurrent requests for one key wait for a single render."""
        content: AnyStr | None = self.get(key)
        if content is not None:
            return content
        try:
            with self._render_locks.setdefault(key, threading.Lock()):
                content = self.get(key)
                if content is None:
                    content = render()
                    self.keep(key, content)
                return content
        finally:
            self._render_locks.pop(key, None)
