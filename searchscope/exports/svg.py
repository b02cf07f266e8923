"""One step as an SVG file. Each run has a title, the picture, the legend and the narration."""

from typing import NamedTuple

from searchscope.exports.plain_svg import export_theme, plain_svg
from searchscope.exports.sides import Backdrops, Side, sides_at
from searchscope.exports.span import Span
from searchscope.scenes.base import HEIGHT, WIDTH, LegendEntry
from searchscope.scenes.text import shorten, text_width, wrap
from searchscope.templating import render

MARGIN, TOP, LINE, TYPE_SIZE, KEY_SIZE = 16, 44, 21, 15, 13


class Column(NamedTuple):
    title: str
    position: str
    legend: list[tuple[LegendEntry, float, float]]
    lines: list[tuple[float, str]]


def _column(side: Side) -> Column:
    legend, x, y = [], float(MARGIN), TOP + HEIGHT + LINE + 4.0
    for entry in side.legend(whole=True):
        width = text_width(str(entry.title), KEY_SIZE) + 36
        if x + width > WIDTH + MARGIN:
            x, y = MARGIN, y + LINE
        legend.append((entry, x, y))
        x += width
    wrapped = (line for message in side.told for line in wrap(str(message), TYPE_SIZE, WIDTH))
    lines = [(y + 6 + number * LINE, line) for number, line in enumerate(wrapped, 1)]
    position = str(side.position)
    room = WIDTH - text_width(position, TYPE_SIZE) - 2 * MARGIN
    return Column(shorten(str(side.title), TYPE_SIZE, room), position, legend, lines)


def as_svg(span: Span) -> str:
    sides, backdrops = sides_at(span, span.places[0]), Backdrops(span)
    columns, across = [_column(side) for side in sides], WIDTH + 2 * MARGIN
    svg = render(
        "exports/step.svg",
        title=span.title,
        columns=columns,
        pictures=backdrops.draw(sides, svg_only=True),
        backdrops=backdrops.markup,
        across=across,
        width=across * len(columns),
        height=max(column.lines[-1][0] for column in columns) + MARGIN,
        theme=export_theme(),
    )
    return plain_svg(svg)
