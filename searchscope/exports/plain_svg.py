"""Rewrites a scene's SVG with attributes and SVG 1.1 alone, which every drawing program reads."""

import base64
import re
from copy import deepcopy
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import cssselect2
import tinycss2
from defusedxml.ElementTree import fromstring

from searchscope.assets import light_theme, scene_stylesheet
from searchscope.scenes.raster import data_url, enlarged

SHARP_PIXELS = 1600
_PNG = "data:image/png;base64,"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SKIPPING = {"skip_comments": True, "skip_whitespace": True}


@cache
def export_theme() -> dict[str, str]:
    theme = light_theme()  # Only browsers know the font called system-ui.
    return theme | {"--sans": theme["--sans"].replace("system-ui", "Arial")}


@cache
def _scene_rules() -> Any:
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(scene_stylesheet(export_theme()), **_SKIPPING):
        declarations = tinycss2.parse_blocks_contents(rule.content, **_SKIPPING)
        values = {each.name: tinycss2.serialize(each.value).strip() for each in declarations}
        for selector in cssselect2.compile_selector_list(rule.prelude):
            matcher.add_selector(selector, values)
    return matcher


def paint_of(tag: str, scene: str, classes: str) -> dict[str, str]:
    """The declarations that apply to an element of a scene."""
    SubElement(root := Element("svg", {"class": f"scene {scene}"}), tag, {"class": classes})
    [element] = cssselect2.ElementWrapper.from_xml_root(root).iter_children()
    return {
        name: text for *_, values in _scene_rules().match(element) for name, text in values.items()
    }


def plain_svg(svg: str) -> str:
    root = fromstring(_NOT_IN_XML.sub("\ufffd", svg))
    for holder in root.findall(".//*[svg]"):
        for inner in holder.findall("svg"):
            box = holder.get("data-box") or f"0 0 {inner.get('width')} {inner.get('height')}"
            _fit(inner, *map(float, box.split()))
    # Match every element before changing any, since a selector may test for an attribute.
    elements = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    for element, rules in [(each.etree_element, _scene_rules().match(each)) for each in elements]:
        for *_, values in rules:
            element.attrib |= values
    _simplify(root)
    root.set("xmlns", "http://www.w3.org/2000/svg")
    root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _fit(svg: Element, x: float, y: float, width: float, height: float) -> None:
    """Turn an inner <svg> into a group that fills a box."""
    left, top, across, down = map(float, svg.attrib.pop("viewBox").split())
    scale = min(width / across, height / down)
    x += (width - across * scale) / 2 - left * scale
    y += (height - down * scale) / 2 - top * scale
    svg.tag, svg.tail = "g", None
    svg.attrib = {name: text for name, text in svg.items() if name not in ("width", "height")}
    svg.set("transform", f"translate({x:g} {y:g}) scale({scale:g})")


def _keep_stroke_width(element: Element, scale: float) -> None:
    element.set("stroke-width", f"{float(element.get('stroke-width', 1)) / scale:g}")
    if dashes := element.get("stroke-dasharray"):
        element.set("stroke-dasharray", " ".join(f"{float(n) / scale:g}" for n in dashes.split()))


def _sharpened(address: str) -> str:
    """A raster with larger pixels, since most programs blur one as they enlarge it."""
    raster = base64.b64decode(address.removeprefix(_PNG))
    return data_url(enlarged(raster, SHARP_PIXELS), "image/png")


def _place_letters(text: Element) -> None:
    """Give each letter a <tspan>, where the text has a list of places for them."""
    places = zip(
        text.text or "", text.attrib.pop("x").split(), text.attrib.pop("y").split(), strict=False
    )
    text.text = None
    for letter, x, y in places:
        SubElement(text, "tspan", x=x, y=y).text = letter


def _simplify(element: Element, scale: float = 1, stroke_width: float = 1) -> None:
    """Replace the features that only browsers support."""
    attributes = element.attrib = {n: v for n, v in element.items() if not n.startswith("data-")}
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
            children.append(deepcopy(child))  # A copy behind it draws its outline.
            for part in child.iter():
                part.set("stroke", "none")
        children.append(child)
    element[:] = children
