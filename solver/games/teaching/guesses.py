"""A guess at one node's value: how it is read, and how near to a value it must be."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from solver.games.values import SIGNS, Bound, Value, read_value, rounded

MAX_PLACES = 9
"""A calculator's later digits may be noise."""
_SPELLINGS = {
    Bound.UPPER: r"<=|=<|[<≤≦⩽]|at most|or less|以下|^[\[(] ?[-−] ?(∞|inf\w*) ?,",
    Bound.LOWER: r">=|=>|[>≥≧⩾]|at least|or more|以上|, ?\+? ?(∞|inf\w*) ?[\])]$",
}
"""Few keyboards have ≤, so < is read as that. Russell and Norvig write ≤ 2 as [−∞, 2]."""
_NAME = re.compile(r"^[^\W\d][\w ()]*?(?=[=:<>≤≥≦≧≈])")
_POINT_INTERVAL = re.compile(r"^\[(.+), ?\1\]$")
_MIXED = re.compile(r"([-−]?)([0-9]{1,9}) ([0-9]{1,9})/([0-9]{1,9})")
_THOUSANDS = re.compile(r"[-−+]?[1-9][0-9]{0,2}(,[0-9]{3})+")
_VULGAR = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")


class Guess(NamedTuple):
    value: Value
    bound: Bound
    written: str
    """The number, as it was typed."""

    def stands_for(self, value: Value, leeway: Value = 0) -> bool:
        """Whether it is the value, or the value rounded or cut short. 0.0 is not 0.03."""
        error = abs(Fraction(self.value - value))
        places = min(len(self.written.partition(".")[2]), MAX_PLACES)
        if places and error < Fraction(1, 10**places) + leeway:
            return error <= abs(Fraction(value)) / 10 + leeway
        # A picture rounds a long fraction, which may leave no decimals.
        is_as_pictured = value != int(value) and float(self.value) == float(rounded(value))
        return error <= leeway or is_as_pictured

    def __str__(self) -> str:
        return SIGNS[self.bound] + self.written.replace("-", "−")


def read_guess(text: str) -> Guess | None:
    """
    >>> [str(read_guess(text)) for text in ("<= 2", "Ｃ≧－３", "7,67", "2以下", "7 2/3", "two")]
    ['≤ 2', '≥ −3', '7.67', '≤ 2', '23/3', 'None']
    """
    text = unicodedata.normalize("NFKC", _VULGAR.sub(" ", text)).replace("⁄", "/").lower()
    text = _NAME.sub("", " ".join(text.split()))
    bounds = []
    for bound, spellings in _SPELLINGS.items():
        text, found = re.subn(spellings, "", text)
        bounds += [bound] * found
    text = _POINT_INTERVAL.sub(r"\1", text.strip("=:≈≒~ ")).rstrip(".。…")
    text = text.strip("[]() ") if bounds else text
    if mixed := _MIXED.fullmatch(text):
        whole, above, below = map(int, mixed.groups()[1:])
        text = f"{mixed[1]}{whole * below + above}/{below}"
    text = re.sub(r"(?<![0-9]) | (?![0-9])", "", text)
    text = text.replace(",", "" if _THOUSANDS.fullmatch(text) else ".").replace("。", ".")
    if len(bounds) > 1 or (value := read_value(text)) is None:
        return None
    return Guess(value, bounds[0] if bounds else Bound.EXACT, text)
