"""Reads the line that gives variables their values.

>>> read_declaration("X Y: -1..2, 7")
(['X', 'Y'], (-1, 0, 1, 2, 7))
"""

import re
from collections.abc import Iterable, Iterator

from solver.constraints.expressions import Value
from solver.constraints.language.limits import MAX_VALUES
from solver.constraints.language.tokens import read_name, read_whole_number, tokenize
from solver.formats.typed import Mistake
from solver.text.messages import excerpt, msg

_PUNCTUATION = frozenset(",{}[]()")


def words_of(text: str) -> list[str]:
    return [token for token in tokenize(text) if token not in _PUNCTUATION]


def refuse_repeats(items: Iterable[Value]) -> None:
    seen = set()
    for item in items:
        if item in seen:
            raise Mistake(msg("{name} is listed twice.", name=excerpt(str(item))))
        seen.add(item)


def _take_value(unread: list[str]) -> Value:
    token = unread.pop()
    if token == "-" and unread:
        return -read_whole_number(unread.pop())
    return read_whole_number(token) if token[0].isdigit() else read_name(token)


def _values(text: str) -> Iterator[Iterable[Value]]:
    """Each value or range in turn."""
    not_a_range = Mistake(msg("Write a range from the lower number to the higher, as in 1..4."))
    if re.search(r"\d[-−–~〜]\s*\d|\d\s+[-−–~〜]\s+\d|\d\s+to\s+\d", text):
        raise not_a_range
    unread = words_of(text)[::-1]
    while unread:
        low = _take_value(unread)
        if unread[-1:] != [".."]:
            yield [low]
            continue
        unread.pop()
        high = _take_value(unread) if unread else None
        if not (isinstance(low, int) and isinstance(high, int) and low <= high):
            raise not_a_range
        yield range(low, min(high, low + MAX_VALUES) + 1)


def read_declaration(statement: str) -> tuple[list[str], tuple[Value, ...]]:
    head, _, tail = statement.partition(":")
    names = [read_name(token) for token in words_of(head)]
    values = tuple(value for run in _values(tail) for value in run)
    if not names or not values:
        raise Mistake(msg("Write variables, a colon and their values, as in X Y: 1..4."))
    if len(values) > MAX_VALUES:
        raise Mistake(msg("A domain may have up to {most:,} values.", most=MAX_VALUES))
    refuse_repeats(values)
    return names, values
