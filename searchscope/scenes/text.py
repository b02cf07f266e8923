"""How much room text takes, estimated for the Inter typeface."""

import unicodedata


def _ems(char: str) -> float:
    if unicodedata.east_asian_width(char) in "WF":
        return 1.0
    if char in "iljI.,:;'|! ":
        return 0.29
    if char in "ftr()/-":
        return 0.4
    if char in "mwMW@":
        return 0.92
    return 0.7 if char.isupper() else 0.62


def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def shorten(text: str, size: float, room: float) -> str:
    """The text, cut with an ellipsis if it would not fit."""
    if text_width(text[:200], size) <= room:
        return text
    kept = text[:200]
    while kept and text_width(kept + "…", size) > room:
        kept = kept[:-1]
    return kept + "…"
