"""What the playback controls move along, and what a page with those controls must offer."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, Protocol

from searchscope.explorer.view import ViewOptions


@dataclass(frozen=True)
class Timeline:
    axis: str
    """The URL option that the controls change: `step`, `part` or `move`."""
    at: int
    last: int
    open_ended: bool = False
    """Whether more is still being worked out."""
    behind: bool = False
    """Whether the place asked for has not been worked out yet, so that an earlier one is shown."""

    @classmethod
    def towards(cls, axis: str, wanted: int, last: int, open_ended: bool) -> "Timeline":
        return cls(axis, min(wanted, last), last, open_ended, open_ended and wanted > last)

    @property
    def ended(self) -> bool:
        return self.at == self.last and not self.open_ended

    def ahead(self, view: ViewOptions, by: int) -> ViewOptions:
        change: dict[str, Any] = {self.axis: self.at + by}
        return replace(view, **change)


class Playable(Protocol):
    template: str
    timeline: Timeline
    view: ViewOptions

    def seen_from(self, view: ViewOptions) -> "Playable":
        """Another frame of the same runs, as far as they were known."""

    @property
    def key(self) -> Hashable | None:
        """What it shows, for caching. None while that may still change."""
