"""One step as a PNG file: the SVG export, drawn by resvg in the page's own font."""

import io
import re
import tempfile
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from xml.sax.saxutils import escape

from defusedxml.ElementTree import fromstring
from PIL import Image

from searchscope.assets import STATIC
from searchscope.exports.span import Span
from searchscope.exports.svg import as_svg
from solver import InputError
from solver.text.messages import excerpt, msg

ZOOM = 3
"""One picture is then 2,436 pixels wide, which is more than a projector's 1,920."""
_JAPANESE = re.compile("[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]+")
_JAPANESE_FONTS = (
    "'Hiragino Sans', 'Yu Gothic UI', Meiryo, 'Noto Sans CJK JP', 'Noto Sans JP', IPAexGothic"
)
_NEVER_IN_A_FONT = "\U000effff"
_CELL, _CELLS_IN_A_ROW = 32, 64


@cache
def _inter() -> bytes:
    """The page's font as TrueType, since resvg cannot read WOFF2."""
    from fontTools.ttLib import woff2

    woff2.decompress(STATIC / "vendor/inter.woff2", unpacked := io.BytesIO())
    return unpacked.getvalue()


def _with_japanese_fonts(svg: str) -> str:
    """Left to itself, resvg takes any font that has a kanji, which may be a Chinese serif."""

    def marked(text: re.Match[str]) -> str:
        return _JAPANESE.sub(rf'<tspan font-family="{_JAPANESE_FONTS}">\g<0></tspan>', text[0])

    return re.sub(r"(?<!<title)>[^<>]+<", marked, svg)


def _without_glyphs(svg: str, draw: Callable[[str], bytes]) -> str:
    """The characters that come out as the same box as one that no font has."""
    used = {
        char for text in fromstring(svg).findall(".//{*}text") for char in "".join(text.itertext())
    }
    chars = sorted(c for c in used if not c.isascii() and unicodedata.category(c)[0] in "LNPS")
    if not chars:
        return ""
    corners = [divmod(index, _CELLS_IN_A_ROW) for index in range(len(chars) + 1)]
    boxes = [(x * _CELL, y * _CELL, (x + 1) * _CELL, (y + 1) * _CELL) for y, x in corners]
    cells = "".join(
        f'<text x="{left + 8}" y="{top + 22}">{escape(char)}</text>'
        for char, (left, top, *_) in zip([_NEVER_IN_A_FONT, *chars], boxes, strict=True)
    )
    size = f'width="{_CELLS_IN_A_ROW * _CELL}" height="{boxes[-1][3]}"'
    sheet = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Inter">{cells}</svg>'
    image = Image.open(io.BytesIO(draw(sheet)))
    missing, *drawn = (image.crop(box).tobytes() for box in boxes)
    return "".join(char for char, cell in zip(chars, drawn, strict=True) if cell == missing)


def as_png(span: Span) -> bytes:
    try:
        import resvg_py  # It is compiled, so some systems do not have it.
    except ImportError:
        why = msg("PNG needs the package resvg-py, which is not installed. Export SVG instead.")
        raise InputError("format", why) from None

    svg = as_svg(span)
    with tempfile.TemporaryDirectory() as folder:
        (font := Path(folder, "inter.ttf")).write_bytes(_inter())
        # Text in a font that is not installed is drawn in the serif one.
        draw = partial(resvg_py.svg_to_bytes, font_files=[str(font)], serif_family="Inter")
        if lacking := _without_glyphs(svg, draw):
            why = msg(
                "No font on this computer has the characters “{characters}”. "
                "Install one, such as a Noto font, or export SVG instead."
            )
            raise InputError("format", why.using(characters=excerpt(lacking, 12)))
        return draw(_with_japanese_fonts(svg), zoom=ZOOM)
