"""One step as an SVG file. It has a title, the picture, the legend and the narration."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from defusedxml.ElementTree import fromstring

from searchscope.exports.plain_svg import export_theme, make_plain
from searchscope.exports.span import Span
from searchscope.scenes.picture import HEIGHT, WIDTH
from searchscope.scenes.text import text_width
from searchscope.templating import render
from solver.text.messages import msg

MARGIN, TOP, LINE, TYPE_SIZE, KEY_SIZE = 16, 44, 21, 15, 13
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _legible(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def _draw(template: str, **values: object) -> Element:
    return fromstring(_legible(str(render(template, **values))))


def _fit(svg: Element, x: float, y: float, width: float, height: float) -> None:
    """Turn an inner <svg> into a group that fills a box."""
    left, top, across, down = map(float, svg.attrib.pop("viewBox").split())
    scale = min(width / across, height / down)
    x += (width - across * scale) / 2 - left * scale
    y += (height - down * scale) / 2 - top * scale
    svg.tag, svg.tail = "g", None
    svg.attrib = {name: text for name, text in svg.items() if name not in ("width", "height")}
    svg.set("transform", f"translate({x:g} {y:g}) scale({scale:g})")


def _wrapped(text: str) -> Iterator[str]:
    line = ""
    for word in re.findall(r"[!-\u2e7f]{1,40} *|\S[、。]? *", text):
        if text_width(line + word, TYPE_SIZE) > WIDTH:
            yield line
            line = ""
        line += word
    yield line


def _write(sheet: Element, text: str, x: float, y: float, size: int = TYPE_SIZE) -> Element:
    element = SubElement(sheet, "text", {"x": f"{x:g}", "y": f"{y:g}", "font-size": str(size)})
    element.text = _legible(text)
    return element


def as_svg(span: Span) -> str:
    [frame], right, theme = span.frames(), WIDTH + MARGIN, export_theme()
    position = str(msg("Step {at} of {last}", at=span.steps[0], last=frame.run.trace.steps))
    sheet = Element("svg", {"role": "img", "font-family": theme["--sans"], "fill": theme["--ink"]})
    SubElement(sheet, "title").text = _legible(f"{span.title} · {position}")
    paper = SubElement(sheet, "rect", fill=theme["--card"])
    if backdrop := frame.embedded_backdrop():
        SubElement(sheet, "defs").append(_draw(backdrop.template, v=backdrop.values))
    _write(sheet, str(span.title), MARGIN, 28).set("font-weight", "bold")
    _write(sheet, position, right, 28).set("text-anchor", "end")

    picture = frame.picture()
    scene = _draw(picture.svg or picture.template, v=picture.values)
    _fit(scene, MARGIN, TOP, WIDTH, HEIGHT)
    for inner in scene.findall(".//svg"):
        _fit(inner, 0, 0, float(inner.attrib["width"]), float(inner.attrib["height"]))
    sheet.append(scene)

    x, y = float(MARGIN), TOP + HEIGHT + LINE + 4
    for entry in frame.exported_legend():
        symbol, text = _draw("exports/symbol.svg", entry=entry), str(entry.title)
        width = text_width(text, KEY_SIZE) + 36
        if x + width > right:
            x, y = MARGIN, y + LINE
        _fit(symbol, x, y - 13, 16, 16)
        SubElement(sheet, "g", {"class": "key"}).append(symbol)
        _write(sheet, text, x + 21, y, KEY_SIZE)
        x += width
    y += 6
    for told in filter(None, [frame.sentence(), frame.concluded and frame.run.verdict.reason]):
        for line in _wrapped(str(told)):
            _write(sheet, line, MARGIN, y := y + LINE)

    make_plain(sheet)
    size = {"width": str(right + MARGIN), "height": str(y + MARGIN)}
    paper.attrib |= size
    sheet.attrib |= size | {
        "viewBox": "0 0 {width} {height}".format(**size),
        "xmlns": "http://www.w3.org/2000/svg",
        "xmlns:xlink": "http://www.w3.org/1999/xlink",
    }
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(sheet, "unicode")}\n'
