"""Uploads in a browser: a site's own and its visitor's, or those that a server holds."""

from dataclasses import dataclass
from pathlib import Path

from searchscope.browser.parts import need
from solver.formats.store import Store
from solver.text.messages import msg


@dataclass(frozen=True)
class BrowserStore(Store):
    published: frozenset[str] = frozenset()
    """The names of the files that came with the site. Each is a part of that name."""

    missing = msg(
        "This link needs a large file, which stays in the browser that opened it. "
        "Ask for the file, and open it here."
    )

    def file(self, name: str) -> Path:
        if name not in self.published:
            return super().file(name)
        need(name)
        return Path("/course/uploads", name)


class RemoteStore(Store):
    """A server's store, which sends any of its files as a part."""

    def file(self, name: str) -> Path:
        need(name)
        return Path("/course/uploads", name)
