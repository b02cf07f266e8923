"""One step as an SVG file. It has a title, the picture, the legend and the narration."""

import re
from collections.abc import Iterator

from searchscope.exports.plain_svg import export_theme, plain_svg
from searchscope.exports.span import Span
from searchscope.scenes.base import HEIGHT, WIDTH
from searchscope.scenes.text import text_width
from searchscope.templating import render

MARGIN, TOP, LINE, TYPE_SIZE, KEY_SIZE = 16, 44, 21, 15, 13


def _wrapped(text: str) -> Iterator[str]:
    line = ""
    for word in re.findall(r"[!-\u2e7f]{1,40} *|\S[、。]? *", text):
        if text_width(line + word, TYPE_SIZE) > WIDTH:
            yield line
            line = ""
        line += word
    yield line


def as_svg(span: Span) -> str:
    [frame], legend = span.frames(), []
    x, y = float(MARGIN), TOP + HEIGHT + LINE + 4
    for entry in frame.legend(whole=True):
        width = text_width(str(entry.title), KEY_SIZE) + 36
        if x + width > WIDTH + MARGIN:
            x, y = MARGIN, y + LINE
        legend.append((entry, x, y))
        x += width
    told = [frame.sentence(), frame.run.verdict.reason] if frame.concluded else [frame.sentence()]
    wrapped = (line for message in told for line in _wrapped(str(message)))
    lines = [(y + 6 + number * LINE, line) for number, line in enumerate(wrapped, 1)]
    size = {"width": WIDTH + 2 * MARGIN, "height": lines[-1][0] + MARGIN}
    values = {"title": span.title, "legend": legend, "lines": lines, "theme": export_theme()}
    return plain_svg(render("exports/step.svg", frame=frame, **size, **values))
