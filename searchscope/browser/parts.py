"""Fetches the rarer parts of a site when they are first needed."""

import importlib
from collections.abc import Mapping
from importlib.abc import MetaPathFinder

import outside
from pyodide.ffi import JsException

from searchscope.browser.waiting import awaited
from searchscope.runtime.errors import Unavailable
from solver.text.messages import msg

NOT_DOWNLOADED = msg(
    "This needs a part of Searchscope that could not be downloaded. "
    "Check your connection, or reload the page."
)

_loaded: set[str] = set()


async def _load(part: str) -> None:
    try:
        await outside.loadPart(part)
    except JsException:
        raise Unavailable(NOT_DOWNLOADED) from None
    importlib.invalidate_caches()
    _loaded.add(part)


def need(part: str) -> None:
    if part not in _loaded:
        awaited(("part", part), lambda: _load(part))


class FetchOnImport(MetaPathFinder):
    """Fetches a package's part, and leaves finding the package to the usual finders."""

    def __init__(self, parts_by_package: Mapping[str, str]) -> None:
        self._parts = parts_by_package

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._parts:
            need(self._parts[name])
