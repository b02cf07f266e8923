"""A game tree as nested lists. Its nodes are named A, B, C and so on, breadth-first.

>>> read_nested("[[3, 12], 5]").children
{'A': ['B', 'C'], 'B': ['D', 'E'], 'C': [], 'D': [], 'E': []}
"""

import re
from dataclasses import dataclass, field

from solver.formats.typed import FULL_WIDTH, Mistake
from solver.games.trees.mistakes import TOO_MANY_NODES, LineMistake, read_leaf_value
from solver.games.trees.tree import MAX_NODES, Tree, letter_names
from solver.games.values import Value
from solver.text.messages import excerpt, msg

MAX_NESTING = 200
_NUMBER = r"(?:[^\s\[\](){},;、#]|(?<=\S) +(?=/)|(?<=/) +)+"
"""It may have spaces around a slash. The lookbehind keeps a long run of spaces to one scan."""
_TOKEN = re.compile(r"(#.*)|([\[({])|([\])}])|([,;、])|" + f"({_NUMBER})")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


@dataclass(eq=False)
class _Item:
    match: re.Match[str]
    children: list["_Item"] = field(default_factory=list)
    value: Value | None = None
    separator: str | None = None
    """What stands between its leaves: a comma, a semicolon, or nothing but space."""


def _line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def is_nested(text: str) -> bool:
    """Whether it starts with a bracket. Statements never do."""
    tokens = (match for match in _TOKEN.finditer(text.translate(FULL_WIDTH)) if not match[1])
    return bool((first := next(tokens, None)) and first[2])


def _check_separator(item: _Item, separator: str) -> None:
    """In [3 12; 2 4] or [1,5; 2,5], one of the two means something else."""
    if item.separator not in (None, separator):
        why = msg(
            "A list separates its leaves in two ways. Put a comma between leaves, "
            "brackets around each node's children, and a point in a decimal."
        )
        raise Mistake(why)
    item.separator = separator


def _parse(text: str) -> _Item:
    """This uses no recursion, so only `MAX_NESTING` limits the depth."""
    roots, opened, previous, nodes = list[_Item](), list[_Item](), "", 0
    for match in _TOKEN.finditer(text.translate(FULL_WIDTH)):
        comment, opener, closer, comma, number = match.groups()
        try:
            if comment or (comma and not opened):
                continue
            if roots and not opened:
                raise Mistake(
                    msg("The tree has ended, but “{text}” follows it.", text=excerpt(match[0]))
                )
            if comma and previous in (*_CLOSERS, ",", ";"):
                raise Mistake(msg("A leaf has no value: there is nothing before a comma."))
            if closer:
                if closer != _CLOSERS[opened[-1].match[0]]:
                    raise Mistake(msg("The brackets do not match."))
                if not opened.pop().children:
                    raise Mistake(msg("A list is empty. Give it a value, or take it out."))
            elif not comma:
                if number and re.fullmatch(r"0\d\d", number):
                    why = msg("A comma separates leaves. Write thousands with no comma.")
                    raise Mistake(why)
                item = _Item(match, value=read_leaf_value(number) if number else None)
                if number and opened[-1].children and not opened[-1].children[-1].children:
                    _check_separator(opened[-1], previous if previous in (",", ";") else "")
                (opened[-1].children if opened else roots).append(item)
                opened += [item] if opener else []
                if len(opened) > MAX_NESTING:
                    why = msg("Lists may be nested {most} deep. Write a deeper tree as statements.")
                    raise Mistake(why.using(most=MAX_NESTING))
                if (nodes := nodes + 1) > MAX_NODES:
                    raise Mistake(TOO_MANY_NODES)
        except Mistake as mistake:
            raise LineMistake(_line_of(match), mistake.why) from None
        previous = match[0].replace("、", ",")
    if opened:
        raise LineMistake(_line_of(opened[-1].match), msg("A bracket is not closed."))
    return roots[0]


def _named(text: str) -> dict[str, _Item]:
    items = [_parse(text)]
    for item in items:
        items += item.children
    return dict(zip(letter_names(len(items)), items, strict=True))


def read_nested(text: str) -> Tree:
    items = _named(text)
    names = {item: name for name, item in items.items()}
    children = {name: [names[child] for child in item.children] for name, item in items.items()}
    return Tree(children, {name: i.value for name, i in items.items() if i.value is not None})


def with_leaf_value(text: str, leaf: str, value: str) -> str:
    start, end = _named(text)[leaf].match.span()
    return text[:start] + value + text[end:]
