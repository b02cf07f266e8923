"""How much room text takes, estimated for the Inter typeface, and how to fit it into less."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from os.path import commonprefix

MAX_LENGTH = 200
"""No picture has room for more characters than this on a line."""
_WORD = re.compile(r"[!-^`-\u2e7f]{1,40}_* *|\S[、。]? *")
"""A line may break after a space or an underscore, and between Japanese characters."""


@lru_cache(maxsize=4096)
def _ems(char: str) -> float:
    if unicodedata.east_asian_width(char) in "WF" or char in "W@%…—→":
        return 1.0
    if char in "iljI.,:;'|! ":
        return 0.29
    if char in "ftr()/-":
        return 0.4
    if char in "mwM":
        return 0.92
    if char in "CDGHNOQU":
        return 0.76
    return 0.7 if char.isupper() else 0.62


def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def wrap(text: str, size: float, room: float) -> Iterator[str]:
    line = ""
    for word in _WORD.findall(text):
        if line and text_width(line + word.rstrip(), size) > room:
            yield line.rstrip()
            line = ""
        line += word
    yield line.rstrip()


def _how_many_fit(chars: Iterable[str], ems: float) -> int:
    return bisect_right(list(accumulate(map(_ems, chars))), ems)


def shorten(text: str, size: float, room: float) -> str:
    """The text, without its middle if it would not fit. Names often differ only at one end."""
    if len(text) <= MAX_LENGTH and text_width(text, size) <= room:
        return text
    ems = room / size - _ems("…")
    tail = text[len(text) - _how_many_fit(reversed(text[-MAX_LENGTH // 2 :]), ems / 2) :]
    head = text[: _how_many_fit(text[: MAX_LENGTH // 2], ems - text_width(tail, 1))]
    return f"{head}…{tail}"


def _alike(cuts: Mapping[str, str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for text, cut in cuts.items():
        groups.setdefault(cut, []).append(text)
    return [sorted(group) for group in groups.values() if len(group) > 1]


def shorten_apart(rooms: Mapping[str, float], size: float) -> dict[str, str]:
    """Each text, shortened to its room in such a way that no two look alike."""
    cuts = {text: shorten(text, size, room) for text, room in rooms.items()}
    for group in _alike(cuts):
        shared = len(commonprefix(group))  # noqa: RUF071
        for text in group:
            if shared > 2 and cuts[text] != text:
                cuts[text] = shorten("…" + text[shared - 1 :], size, rooms[text])
    still_alike = (text for group in _alike(cuts) for text in group)
    for number, text in enumerate(still_alike, 1):
        suffix = f" ({number})"
        cuts[text] = shorten(text, size, rooms[text] - text_width(suffix, size)) + suffix
    return cuts
