"""What all TikZ pictures share: their units, and named nodes."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

UNITS_IN_A_CM = 72
"""A scene is then 10.8 cm wide, which is the width of the text on Beamer's narrowest slide."""
POINTS_IN_A_UNIT = 28.45 / UNITS_IN_A_CM
ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
"""For each text-anchor of SVG."""


class Figure(NamedTuple):
    commands: list[str]
    width: float
    height: float
    radius: float
    type_size: float
    """All four are in the scene's units."""
    styles: str | None = "exports/path_styles.tex"
    """The template of the styles that its commands use, unless they define their own."""


def cm(units: float) -> str:
    return f"{round(units / UNITS_IN_A_CM, 2) + 0:g}"


def point(x: float, y: float) -> str:
    return f"({cm(x)}, {cm(0 - y)})"


def node_names(names: Iterable[str]) -> list[str]:
    """Names that TikZ accepts, as like the states' own as they can be, and all different."""
    taken: dict[str, None] = {}
    for name in names:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[A-Za-z0-9]+", plain))[:24] or "node"
        stem = stem if stem[0].isalpha() else "n" + stem
        numbered = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
        taken[next(each for each in numbered if each not in taken)] = None
    return list(taken)


def place(name: str, x: float, y: float, options: Iterable[str | bool], text: str = "") -> str:
    styles = ", ".join(option for option in options if isinstance(option, str) and option)
    return rf"\node[{styles}] ({name}) at {point(x, y)} {{{text}}};"
