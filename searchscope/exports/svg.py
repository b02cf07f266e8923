"""One step as an SVG file. It keeps to SVG 1.1, since few programs draw all that a browser does."""

import base64
import io
import re
from collections.abc import Iterator
from copy import deepcopy
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import Image

from searchscope.assets import stylesheets
from searchscope.exports.cascade import apply_styles
from searchscope.exports.span import Span
from searchscope.exports.stills import Stills, legend, legible
from searchscope.scenes.base import HEIGHT, WIDTH
from searchscope.scenes.raster import data_url
from searchscope.scenes.text import text_width
from solver.text.messages import msg

MARGIN, TOP, LINE, TYPE_SIZE, KEY_SIZE = 16, 44, 21, 15, 13
SHARP_PIXELS = 1600
_OWN_STYLES = """
:root { --sans: Inter, Arial, "Hiragino Sans", "Yu Gothic UI", "Noto Sans CJK JP", sans-serif; }
:root { font-family: var(--sans); fill: var(--ink); }
.export-paper { fill: var(--card); }
"""
_PNG = "data:image/png;base64,"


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
    element.text = legible(text)
    return element


def _keep_stroke_width(element: Element, scale: float) -> None:
    element.set("stroke-width", f"{float(element.get('stroke-width', 1)) / scale:g}")
    if dashes := element.get("stroke-dasharray"):
        element.set("stroke-dasharray", " ".join(f"{float(n) / scale:g}" for n in dashes.split()))


def _sharpened(address: str) -> str:
    """A raster with larger pixels, since most programs blur one as they enlarge it."""
    image, file = Image.open(io.BytesIO(base64.b64decode(address.removeprefix(_PNG)))), io.BytesIO()
    times = max(1, SHARP_PIXELS // max(image.size))
    image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST).save(
        file, "PNG"
    )
    return data_url(file.getvalue(), "image/png")


def _place_letters(text: Element) -> None:
    """Give each letter a <tspan>, where the text has a list of places for them."""
    places = zip(
        text.text or "", text.attrib.pop("x").split(), text.attrib.pop("y").split(), strict=False
    )
    text.text = None
    for letter, x, y in places:
        SubElement(text, "tspan", x=x, y=y).text = letter


def _simplify(element: Element, scale: float = 1, stroke_width: float = 1) -> None:
    """Say in older terms what only newer programs understand."""
    attributes = element.attrib
    if scaling := re.search(r"scale\(([\d.]+)", attributes.get("transform", "")):
        scale *= float(scaling[1])
    if attributes.pop("vector-effect", None):
        _keep_stroke_width(element, scale)
    stroke_width = float(attributes.get("stroke-width", str(stroke_width)).removesuffix("px"))
    if "d" in attributes:
        # A dot is the cap of a line with no length, which some programs do not draw.
        tick = f"h{stroke_width / 20:g}m{-stroke_width / 20:g} 0"
        attributes["d"] = re.sub(r"h(0|\.001)(?![\d.])", tick, attributes["d"])
    if element.tag == "text" and " " in attributes.get("x", ""):
        _place_letters(element)
    if attributes.get("fill") == "transparent":
        attributes["fill"] = "none"
    if attributes.get("font-weight", "").isdigit():
        attributes["font-weight"] = "bold" if int(attributes["font-weight"]) >= 600 else "normal"
    if attributes.pop("white-space", None):
        attributes["xml:space"] = "preserve"
    if address := attributes.pop("href", None):
        attributes["xlink:href"] = _sharpened(address) if address.startswith(_PNG) else address
    children = []
    for child in element:
        if child.get("display") == "none":
            continue
        _simplify(child, scale, stroke_width)
        if child.attrib.pop("paint-order", None) and child.tag != "tspan":
            children.append(deepcopy(child))  # Its outline, to lie under it.
            for part in child.iter():
                part.set("stroke", "none")
        children.append(child)
    element[:] = children


def as_svg(span: Span) -> str:
    [frame], stills = span.frames(), Stills()
    picture, right = stills.draw(frame), WIDTH + MARGIN
    position = str(msg("Step {at} of {last}", at=span.steps[0], last=frame.run.trace.steps))
    sheet = Element("svg", role="img")
    SubElement(sheet, "title").text = legible(f"{span.title} · {position}")
    paper = SubElement(sheet, "rect", {"class": "export-paper"})
    sheet.append(stills.shared)
    _write(sheet, str(span.title), MARGIN, 28).set("font-weight", "bold")
    _write(sheet, position, right, 28).set("text-anchor", "end")

    keys = [*picture.findall(".//li[svg]"), *legend(frame).findall("span[svg]")]
    scene = picture if picture.tag == "svg" else picture.findall("svg")[0]
    _fit(scene, MARGIN, TOP, WIDTH, HEIGHT)
    for inner in scene.findall(".//svg"):
        _fit(inner, 0, 0, float(inner.attrib["width"]), float(inner.attrib["height"]))
    around = {} if scene is picture else {"class": picture.get("class", "")}
    SubElement(sheet, "g", around).append(scene)

    x, y = float(MARGIN), TOP + HEIGHT + LINE + 4
    for key in keys:
        text = (key[0].tail or "").strip()
        width = text_width(text, KEY_SIZE) + 36
        if x + width > right:
            x, y = MARGIN, y + LINE
        _fit(key[0], x, y - 13, 16, 16)
        SubElement(sheet, "g", {"class": "key"}).append(key[0])
        _write(sheet, text, x + 21, y, KEY_SIZE)
        x += width
    y += 6
    for told in [frame.sentence(), *[frame.run.verdict.reason] * frame.concluded]:
        for line in _wrapped(str(told)):
            _write(sheet, line, MARGIN, y := y + LINE)

    apply_styles(sheet, stylesheets() + _OWN_STYLES)
    _simplify(sheet)
    size = {"width": str(right + MARGIN), "height": str(y + MARGIN)}
    paper.attrib |= size
    sheet.attrib |= size | {
        "viewBox": "0 0 {width} {height}".format(**size),
        "xmlns": "http://www.w3.org/2000/svg",
        "xmlns:xlink": "http://www.w3.org/1999/xlink",
    }
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(sheet, "unicode")}\n'
