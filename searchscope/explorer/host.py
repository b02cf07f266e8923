"""What the explorer needs from the program around it: a cache, slow work, layout and a store."""

import json
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache, cached

from searchscope.scenes import scene_for
from searchscope.scenes.base import Scene
from searchscope.scenes.layout import MAX_FOR_NEATO, Edges, lay_out
from solver import InputError
from solver.formats.graph import MAX_COST, Point
from solver.formats.store import Store, key_of

Result = TypeVar("Result")


class Host:
    """This host does all work in the calling thread. The server's subclass uses workers."""

    def __init__(self, store: Store | None = None, size: int = 10**8) -> None:
        """`size` is the memory, in bytes, for the problems whose scenes are cached."""
        self.store = store or Store.at()
        cache: LRUCache[Hashable, Any] = LRUCache(32)
        self.recall: Callable[[Hashable], Any] = cache.get
        self.keep: Callable[[Hashable, Any], None] = cache.__setitem__
        # Scenes have a cache of their own, so that adding one never evicts a large run.
        scenes: LRUCache[Any, Scene] = LRUCache(size, lambda each: min(size, each.problem.nbytes))
        self.scene = cached(scenes, lock=Lock())(partial(scene_for, layout=self.lay_out))
        self.rasterise: Callable[[str, int], bytes] | None = None
        """Turns SVG into PNG at a given zoom, on a host that can do so without resvg."""

    def cached(self, key: Hashable, work: Callable[[], Result]) -> Result:
        if (result := self.recall(key)) is None:
            self.keep(key, result := work())
        return cast(Result, result)

    def poll(self, key: Hashable, work: Callable[[], Result], wait: float = 0) -> Result | None:
        """The result of slow work, or None if it is not ready in `wait` seconds. It must pickle."""
        return self.cached(key, work)

    def wait_for(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Like `poll`, but waits until the result is ready."""
        return self.cached(key, work)

    def run_layout(self, nodes: int, edges: Edges, layered: bool) -> list[Point] | None:
        return lay_out(nodes, edges, layered)

    def lay_out(self, nodes: int, edges: Edges, layered: bool) -> Any:
        """A large graph's layout differs from run to run, so its first one is stored."""
        if nodes <= MAX_FOR_NEATO:
            return self.run_layout(nodes, edges, layered)
        saved = self.store.file(f"layout-{key_of(repr((nodes, edges)).encode())}.json")
        with suppress(OSError, ValueError, TypeError, OverflowError, RecursionError):
            stored = np.array(json.loads(saved.read_bytes()), float)
            if stored.shape == (nodes, 2) and (abs(stored) <= MAX_COST).all():
                return stored.tolist()
        if points := self.run_layout(nodes, edges, layered):
            with suppress(InputError):
                self.store.write(saved.name, json.dumps(points).encode())
        return points
