"""One step as a PNG file: the SVG export, drawn by resvg in the page's own font.

The libraries are imported only when they are used. A published site has the browser draw instead.
"""

import hashlib
import io
import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring
from xml.sax.saxutils import escape

import numpy as np
from defusedxml.ElementTree import fromstring
from png import Reader

from searchscope.assets import STATIC
from searchscope.exports.span import Span
from searchscope.exports.svg import as_svg
from solver import InputError
from solver.text.messages import excerpt, msg

ZOOM = 3
"""One picture is then 2,436 pixels wide, which is more than a projector's 1,920."""
_JAPANESE = re.compile("[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]")
_JAPANESE_FONTS = (
    "'Hiragino Sans', 'Yu Gothic UI', Meiryo, 'Noto Sans CJK JP', 'Noto Sans JP', IPAexGothic"
)
_OTHER_FONTS = "Arial, 'Liberation Sans', 'Noto Sans CJK JP', 'DejaVu Sans'"
_STAND_INS = {"→": "›", "←": "‹", "◆": "•", "■": "•", "≤": "<=", "≥": ">=", "≈": "~", "∅": "Ø"}
_STAND_INS |= {"α": "a", "β": "b", "∞": "inf"}
"""For the pictures' own symbols, on a server that has no fonts installed."""
_NEVER_IN_A_FONT = "\U000effff"
_CELL, _CELLS_IN_A_ROW = 32, 64


class _Drawn(NamedTuple):
    png: bytes

    @property
    def nbytes(self) -> int:
        return len(self.png)


@cache
def _inter() -> tuple[bytes, set[str]]:
    """The page's font as TrueType, since resvg cannot read WOFF2, and the characters in it."""
    from fontTools.ttLib import TTFont

    font, file = TTFont(STATIC / "vendor/inter.woff2"), io.BytesIO()
    font.flavor = None
    font.save(file)
    return file.getvalue(), set(map(chr, font.getBestCmap()))


def _beyond_inter(text: Element) -> set[str]:
    unknown = set("".join(text.itertext())) - _inter()[1]
    return {char for char in unknown if unicodedata.category(char)[0] in "LNPS"}


def _without_glyphs(chars: Iterable[str], draw: Callable[[str], bytes]) -> list[str]:
    """The characters that come out as the same box as one that no font has."""
    cells, boxes = "", {}
    for index, char in enumerate([_NEVER_IN_A_FONT, *sorted(chars)]):
        top, left = (_CELL * n for n in divmod(index, _CELLS_IN_A_ROW))
        cells += f'<text x="{left + 8}" y="{top + 22}">{escape(char)}</text>'
        boxes[char] = np.s_[top : top + _CELL, left : left + _CELL]
    size = f'width="{_CELLS_IN_A_ROW * _CELL}" height="{top + _CELL}"'
    sheet = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Inter">{cells}</svg>'
    width, height, rows, _ = Reader(bytes=draw(sheet)).read()
    pixels = np.array(list(rows)).reshape(height, width, -1)
    missing = pixels[boxes.pop(_NEVER_IN_A_FONT)]
    return [char for char, box in boxes.items() if np.array_equal(pixels[box], missing)]


def _choose_fonts(svg: str, draw: Callable[[str], bytes]) -> str:
    """Gives a font to each line that Inter cannot set, or resvg would take any, such as a serif."""
    texts = ".//{*}text"
    needed = set[str]().union(*map(_beyond_inter, fromstring(svg).findall(texts)))
    lacking = _without_glyphs(needed, draw) if needed else []
    if impossible := "".join(char for char in lacking if char not in _STAND_INS):
        why = msg(
            "No font on this computer has the characters “{characters}”. "
            "Install one, such as a Noto font, or export SVG instead."
        )
        raise InputError("format", why.using(characters=excerpt(impossible, 12)))
    root = fromstring(svg.translate({ord(char): escape(_STAND_INS[char]) for char in lacking}))
    for text in root.findall(texts):
        if chars := "".join(_beyond_inter(text)):
            text.set("font-family", _JAPANESE_FONTS if _JAPANESE.search(chars) else _OTHER_FONTS)
    return tostring(root, "unicode")


def _draw(svg: str) -> _Drawn:
    import resvg_py

    with tempfile.TemporaryDirectory() as folder:
        (font := Path(folder, "inter.ttf")).write_bytes(_inter()[0])
        # Text in a font that is not installed is drawn in the serif one.
        draw = partial(resvg_py.svg_to_bytes, font_files=[str(font)], serif_family="Inter")
        return _Drawn(draw(_choose_fonts(svg, draw), zoom=ZOOM))


def as_png(span: Span) -> bytes:
    if span.host.rasterise:
        return span.host.rasterise(as_svg(span), ZOOM)
    if not find_spec("resvg_py"):
        why = msg("PNG needs the package resvg-py, which is not installed. Export SVG instead.")
        raise InputError("format", why)
    svg = as_svg(span)
    # resvg holds the interpreter lock while it draws, so a server must give it to a worker.
    key = "png", hashlib.sha256(svg.encode()).digest()
    return span.host.wait_for(key, partial(_draw, svg)).png
