"""The page's own pictures, with nothing to click and nothing to fetch."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, TreeBuilder

from flask import render_template

from searchscope.explorer.paths.frame import Frame
from searchscope.scenes.raster import data_url

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CAPITALS = {name.lower(): name for name in ("viewBox", "preserveAspectRatio")}


def legible(text: object) -> str:
    return _NOT_IN_XML.sub("\ufffd", str(text))


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tree.start(tag, {_CAPITALS.get(name, name): value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self.tree.end(tag)

    def handle_data(self, data: str) -> None:
        self.tree.data(data)


def parse(html: str) -> Element:
    """The first element of some markup."""
    parser = _Parser()
    parser.feed(f"<div>{legible(html)}</div>")
    return parser.tree.close()[0]


def _stilled(root: Element) -> Element:
    for element in root.iter():
        element[:] = [child for child in element if child.tag != "button"]
        for name in element.keys():  # noqa: SIM118 (an element iterates over its children)
            if name in ("id", "tabindex") or name.startswith("data-"):
                del element.attrib[name]
    return root


def legend(frame: Frame) -> Element:
    values = {"frame": frame, "view": frame.view, "step": frame.step}
    return _stilled(parse(render_template("panels/legend.html", **values)))


class Stills:
    """Draws the steps of one run. `shared` holds their backdrop, once for all of them."""

    def __init__(self) -> None:
        self.shared = Element("defs")

    def draw(self, frame: Frame) -> Element:
        drawn = frame.picture()
        values = {**drawn.values, **({"backdrop": "#"} if drawn.values.get("backdrop") else {})}
        root = _stilled(parse(render_template(drawn.template, v=values, backdrop_url=lambda _: "")))
        for image in root.findall(".//image[@href='#']"):
            image.tag, image.attrib["href"] = "use", "#terrain"
        if not len(self.shared) and (uses := root.findall(".//use")):
            self._share(frame, uses[0])
        return root

    def _share(self, frame: Frame, use: Element) -> None:
        backdrop = frame.scene.backdrop()
        assert backdrop
        if backdrop.mimetype == "image/svg+xml":
            # The rest of it shows only under zoom.
            self.shared.extend(parse(backdrop.data.decode()).findall("*[@id='streets']"))
        else:
            size = {name: use.attrib[name] for name in ("width", "height")}
            SubElement(self.shared, "image", size, id="terrain", href=data_url(*backdrop))
