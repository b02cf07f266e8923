"""Reads the line that gives variables their values.

>>> read_declaration("X Y: -1..2, 7")
(['X', 'Y'], (-1, 0, 1, 2, 7))
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from solver.constraints.expressions import Value
from solver.constraints.language.limits import MAX_VALUES
from solver.constraints.language.tokens import read_name, read_whole_number, tokenize
from solver.formats.typed import Mistake
from solver.text.messages import excerpt, msg

_BRACKETS = ("()", "[]", "{}")
_MISSPELT_RANGE = re.compile(r"\d[-−–]\s*\d|\d\s+[-−–]\s+\d|\b\d+\s+[^\W\d]+\s+[-−]?\d")
_DIVIDER = re.compile(r":|∈|\sin(?=\s*[-−\d{\[(])|(?<![<>!=])=(?=\s*[{\[])")
"""What stands between variables and their values: a colon, or a textbook's ∈, `in` or `= {`."""
_HEADINGS = ("variables", "domain", "domains", "constraints", "変数", "ドメイン", "領域", "制約")
_ELLIPSIS = re.compile(r"\.{3}|…|,\s*\.\.")


def words_of(text: str) -> list[str]:
    """The words of a list, which may have commas, and brackets around it."""
    tokens = tokenize(text)
    for _ in range(2):  # There are two pairs in alldiff([A, B]).
        if tokens and tokens[0] + tokens[-1] in _BRACKETS:
            tokens = tokens[1:-1]
    if set(tokens) & set("".join(_BRACKETS)):
        raise Mistake(msg("Brackets may go only around a whole list, as in X Y: [1, 2, 3]."))
    if "," in tokens[:-1]:
        for first, second in pairwise(tokens):
            if all(word.isidentifier() or word.isdigit() for word in (first, second)):
                why = msg("Is “{text}” one item or two? Add a comma, or make it one word.")
                raise Mistake(why.using(text=excerpt(f"{first} {second}")))
    return [token for token in tokens if token != ","]


def refuse_repeats(items: Iterable[Value]) -> None:
    seen = set()
    for item in items:
        if item in seen:
            raise Mistake(msg("{name} is listed twice.", name=excerpt(str(item))))
        seen.add(item)


def _take_value(unread: list[str]) -> Value:
    token = unread.pop()
    if token == "-" and unread:
        if unread[-1].isidentifier():
            raise Mistake(msg("A name cannot have a hyphen. Use _, as in light_blue."))
        return -read_whole_number(unread.pop())
    return read_whole_number(token) if token[0].isdigit() else read_name(token)


def _values(text: str) -> Iterator[Iterable[Value]]:
    """Each value or range in turn."""
    not_a_range = Mistake(msg("Write a range with two dots, from low to high, as in 1..4."))
    if _MISSPELT_RANGE.search(text):
        raise not_a_range
    unread = words_of(text)[::-1]
    low: Value | None = None
    while unread:
        previous, low = low, _take_value(unread)
        if unread[-1:] != [".."]:
            yield [low]
            continue
        unread.pop()
        high = _take_value(unread) if unread else None
        if isinstance(low, str):
            raise Mistake(
                msg("A range takes only numbers, as in 1..4. List named values one by one.")
            )
        if not (isinstance(high, int) and low <= high):
            raise not_a_range
        if isinstance(previous, int) and previous != low - 1 and _ELLIPSIS.search(text):
            raise Mistake(msg("A range goes up in ones. For other steps, list every value."))
        yield range(low, high + 1)


def is_declaration(statement: str) -> bool:
    return bool(_DIVIDER.search(statement))


def read_declaration(statement: str) -> tuple[list[str], tuple[Value, ...]]:
    head, tail = _DIVIDER.split(statement, maxsplit=1)
    if head.strip().lower() in _HEADINGS or re.search("[<>=≠≤≥]", tail):
        why = msg(
            "Leave out headings and labels. A colon gives variables their values, as in X Y: 1..4."
        )
        raise Mistake(why)
    names = [read_name(token) for token in words_of(head)]
    values = tuple(islice(chain.from_iterable(_values(tail)), MAX_VALUES + 1))
    if not names or not values:
        raise Mistake(msg("Write variables, a colon and their values, as in X Y: 1..4."))
    if len(values) > MAX_VALUES:
        raise Mistake(msg("A domain may have up to {most:,} values.", most=MAX_VALUES))
    refuse_repeats(values)
    return names, values
