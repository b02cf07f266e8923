"""The values of a game: exact numbers, and bounds on them."""

from decimal import Decimal
from enum import StrEnum, auto
from fractions import Fraction
from math import fabs, isinf
from typing import NamedTuple

from solver.options import read_number, spell

Value = int | Fraction | float
"""What a position is worth to MAX. Only an infinity or a sampled mean is a float."""
MAX_VALUE = 10**9
_MAX_DENOMINATOR = 10**12
"""A fraction with a larger denominator is shown rounded."""
_LOOKALIKES = str.maketrans("／–ー", "/--")
"""A word processor turns the minus key into a dash, and a Japanese keyboard into a long vowel."""


def exact(number: int | Fraction | Decimal) -> Value:
    """Whole numbers stay `int`, which is many times quicker to compare than `Fraction`."""
    fraction = Fraction(number)
    return fraction.numerator if fraction.denominator == 1 else fraction


def read_value(text: str) -> Value | None:
    """The number that the text spells, as a decimal or as a fraction.

    >>> read_value("−3"), read_value("0.25"), read_value("2/6"), read_value("1/0")
    (-3, Fraction(1, 4), Fraction(1, 3), None)
    """
    above, slash, below = text.translate(_LOOKALIKES).partition("/")
    numerator, denominator = read_number(above), read_number(below) if slash else 1
    if numerator is None or not denominator:
        return None
    return exact(Fraction(numerator) / Fraction(denominator))


def write_value(value: Value) -> str:
    """Text that `read_value` reads back as the same number."""
    fraction = Fraction(value)
    if 10**6 % fraction.denominator:
        return str(fraction)
    return spell(Decimal(fraction.numerator) / fraction.denominator)


def rounded(value: Value) -> str:
    """To three digits, or to a whole number if that has more."""
    return f"{float(value):.0f}" if fabs(value) >= 100 else f"{float(value):.3g}"


def show(value: Value, longest: int = 16) -> str:
    """A value for people. It is exact if that fits in `longest` characters, or else marked.

    >>> show(Fraction(7, 2)), show(Fraction(-23, 3)), show(Fraction(230, 31), 5), show(0.5)
    ('3.5', '−23/3', '≈7.42', '0.50')
    """
    if isinstance(value, float):
        text = ("+∞" if value > 0 else "-∞") if isinf(value) else f"{value:z.2f}"
    elif value.denominator == 1:
        text = str(value)
    elif value.denominator > _MAX_DENOMINATOR or len(text := write_value(value)) > longest:
        text = f"≈{rounded(value)}"
    return text.replace("-", "−")


def show_chance(chance: Value, longest: int = 16) -> str:
    """A fraction is shorter than most decimals, and is how a chance is usually written."""
    return str(chance) if chance.as_integer_ratio()[1] < 100 else show(chance, longest)


def as_json(value: Value | None) -> int | float | None:
    """JSON has no fractions, and an infinity becomes null."""
    if value is None or isinstance(value, int):
        return value
    return None if isinf(value) else float(value)


class Bound(StrEnum):
    EXACT = auto()
    LOWER = auto()
    UPPER = auto()
    MEAN = auto()
    """The mean of some playouts, which proves nothing."""


SIGNS = {Bound.EXACT: "", Bound.LOWER: "≥ ", Bound.UPPER: "≤ ", Bound.MEAN: ""}


class Known(NamedTuple):
    """What a search knows of a node's value."""

    value: Value
    bound: Bound = Bound.EXACT

    def show(self, longest: int = 16) -> str:
        return SIGNS[self.bound] + show(self.value, longest)

    def __str__(self) -> str:
        return self.show()
