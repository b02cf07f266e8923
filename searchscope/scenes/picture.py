"""What any family's frames draw with: pictures, and entries in a legend."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from solver.text.messages import Message

WIDTH, HEIGHT = 780, 480
"""The stage at 1366×768, in pixels. Scenes draw in these units."""


@dataclass(frozen=True)
class Picture:
    template: str
    values: Mapping[str, Any] = field(default_factory=dict)
    """The template reads these as `v`."""
    svg: str | None = None
    """The template of the SVG alone, if `template` puts HTML around it."""

    def changing(self, **values: object) -> "Picture":
        return replace(self, values={**self.values, **values})


class LegendEntry(NamedTuple):
    symbol: str
    title: Message
    template: str = "scenes/symbols.html"
    """Its macro `symbol(name)` draws the symbol as an SVG."""
