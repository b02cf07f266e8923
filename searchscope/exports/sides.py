"""All that an export shows of one run at one step, for the formats that have pictures."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from searchscope.explorer.frame import Frame
from searchscope.exports.span import Span
from searchscope.scenes.base import LegendEntry, Picture
from searchscope.templating import render
from solver.text.messages import Message


class Side(NamedTuple):
    frame: Frame
    picture: Picture
    title: Message
    position: Message
    told: list[Message]
    """The step's sentence, and then any verdict and notes."""

    def legend(self, whole: bool) -> Sequence[LegendEntry]:
        return self.frame.legend(whole=whole and self.frame.view.stage == "scene")


def sides_at(span: Span, place: int, compact: bool = False) -> list[Side]:
    """`compact` asks for pictures whose text is larger for their size."""
    sides = []
    for frame, title in zip(span.at(place), span.titles, strict=True):
        stage = frame.stage()
        assert stage.picture, "An export's host waits for slow work."
        verdict = frame.run.verdict.reason if frame.shows_verdict else None
        told = [each for each in (frame.sentence(), verdict, *stage.notes) if each]
        of_scene = frame.view.stage == "scene"
        picture = frame.compact_picture() if compact and of_scene else stage.picture
        sides.append(Side(frame, picture, title, span.position(frame, stage.part), told))
    return sides


class Backdrops:
    """The fixed parts of large pictures, which a file holds once for all its steps."""

    def __init__(self, span: Span) -> None:
        frames = span.at(span.places[0])
        pictures = [f.embedded_backdrop() if f.view.stage == "scene" else None for f in frames]
        drawn = [render(each.template, v=each.values) if each else "" for each in pictures]
        first, second = drawn[0], drawn[-1] if drawn[-1] != drawn[0] else ""
        # Two runs may have different maps, whose ids must then differ too.
        self._ids = "|".join(re.findall(r' id="([\w-]+)"', second))
        self.markup = Markup(first) + self._for_second(second)

    def _for_second(self, markup: str) -> Markup:
        # Given Markup, re.sub would escape the quotes that it puts back.
        return Markup(re.sub(f'( id="|href="#)({self._ids})"', r'\1\2-b"', str(markup)))

    def draw(self, sides: Sequence[Side], svg_only: bool) -> list[Markup]:
        """Each side's picture, referring to its own backdrop."""
        first, *others = (
            render((svg_only and each.svg) or each.template, v=each.values, drawn=each)
            for each in (side.picture for side in sides)
        )
        return [first, *map(self._for_second, others)]
