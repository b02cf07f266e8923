"""Reads a domain as people write one.

>>> colours, numbers = Variable("X", ("red", "green", "blue")), Variable("Y", (1, 2, 3, 4))
>>> [colours.spell(read_domain(colours, text)) for text in ("RB", "{green}", "∅")]
[['red', 'blue'], ['green'], []]
>>> [numbers.spell(read_domain(numbers, text)) for text in ("124", "２～４")]
[[1, 2, 4], [2, 3, 4]]
"""

import re
from collections.abc import Sequence

from solver.constraints.domains import Domain, only
from solver.constraints.network import Variable
from solver.formats.graph import loosely
from solver.formats.reading.account import some_of
from solver.formats.typed import FULL_WIDTH, Mistake
from solver.text.messages import excerpt, msg

_EMPTY = frozenset(("", "-", "∅", "ø", "φ", "x", "×", "✗", "none", "empty", "なし", "空"))
_DASHES = str.maketrans("−–—‐〜", "----~")
_PUNCTUATION = re.compile(r"[\s,;、・{}\[\]()]+")
_DOTS = re.compile(r"[\s,]*(?:\.{2,}|…|~|(?<=\d) to (?=-?\d))[\s,]*|(?<=\d) - (?=\d)")
_RANGE = re.compile(r"(-?[0-9]{1,7})(\.\.|-)(-?[0-9]{1,7})")


def places_of(word: str, names: Sequence[str]) -> list[int]:
    """The names that are this word, or else that differ from it only in case or width."""
    exact = [place for place, name in enumerate(names) if name == word]
    return exact or [place for place, name in enumerate(names) if loosely(name) == loosely(word)]


def _either(word: str, first: object, second: object) -> Mistake:
    why = msg("“{text}” could be {first} or {second}. Write it in full.", text=excerpt(word))
    return Mistake(why.using(first=first, second=second))


def _value(variable: Variable, word: str) -> Domain:
    """The value that a word names or begins, or no value."""
    found = places_of(word, [*map(str, variable.values)]) or [
        place
        for place, value in enumerate(variable.values)
        if isinstance(value, str) and loosely(value).startswith(loosely(word))
    ]
    if len(found) > 1:
        raise _either(word, *(variable.values[place] for place in found[:2]))
    return sum(map(only, found))


def _range(variable: Variable, word: str) -> Domain:
    if not (match := _RANGE.fullmatch(word)):
        return 0
    low, high, values = int(match[1]), int(match[3]), variable.values
    if match[2] == "-" and high > 0 and -high in values:
        raise _either(word, f"{low}..{high}", f"{{{low}, {-high}}}")
    if low not in values or high not in values:
        return 0
    return sum(only(at) for at, v in enumerate(values) if isinstance(v, int) and low <= v <= high)


def _run_together(variable: Variable, word: str) -> Domain:
    """Initials or digits with nothing between them, such as RGB."""
    each = [_value(variable, letter) for letter in word[: len(variable.values) + 1]]
    if not all(each) or len(set(each)) < len(word):
        return 0
    if long := [v for v in variable.values if isinstance(v, int) and v > 9 and str(v) in word]:
        why = msg("“{text}” may or may not have {value} in it. Put spaces between the values.")
        raise Mistake(why.using(text=excerpt(word), value=long[0]))
    return sum(each)


def _word(variable: Variable, word: str) -> Domain:
    if found := _value(variable, word) or _range(variable, word) or _run_together(variable, word):
        return found
    why = msg("“{text}” is not among the values of {variable} ({values}). Write “-” for none.")
    known = some_of(variable.values)
    raise Mistake(why.using(variable=variable.name, text=excerpt(word), values=known))


def read_domain(variable: Variable, text: str) -> Domain:
    plain = _DOTS.sub("..", " ".join(text.translate(FULL_WIDTH).translate(_DASHES).split()))
    words = _PUNCTUATION.sub(" ", plain).split()
    if loosely(" ".join(words)) in _EMPTY and not (words and _value(variable, words[0])):
        return 0
    domain = 0
    for word in dict.fromkeys(words):
        domain |= _word(variable, word)
    return domain
