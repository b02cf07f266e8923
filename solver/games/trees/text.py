"""Reads a typed game tree, in either form, and changes a leaf in it."""

import re

from solver.errors import InputError
from solver.formats.typed import Mistake, at_line, split_lines
from solver.games.trees import nested, statements
from solver.games.trees.mistakes import LineMistake, read_leaf_value
from solver.games.trees.tree import Tree
from solver.games.values import write_value
from solver.text.messages import excerpt, msg

_FENCE = re.compile(r"\s*```\w*\s*")
_ASSIGNMENT = re.compile(r"\A((?:\s|#.*\n)*)\w+ *[=＝](?=\s*[\[({［（])")


def _unwrapped(text: str) -> str:
    """Without Markdown's fences, or a program's `tree =`. Each line keeps its number."""
    lines = ("" if _FENCE.fullmatch(line) else line for line in split_lines(text))
    return _ASSIGNMENT.sub(r"\1", "\n".join(lines))


def read_tree(text: str, option: str = "text") -> Tree:
    lines, text = split_lines(text), _unwrapped(text)
    try:
        return (nested.read_nested if nested.is_nested(text) else statements.read_statements)(text)
    except LineMistake as mistake:
        raise at_line(option, lines, mistake.line, mistake.why) from None


def with_leaf_value(text: str, leaf: str, value: str) -> str:
    """The same text, comments and all, with another value for one node."""
    if leaf not in read_tree(text).values:
        raise InputError("leaf", msg("There is no leaf “{leaf}”.", leaf=excerpt(leaf)))
    try:
        written = write_value(read_leaf_value(value))
    except Mistake as mistake:
        raise InputError("value", mistake.why) from None
    text = _unwrapped(text)
    change = nested.with_leaf_value if nested.is_nested(text) else statements.with_leaf_value
    return change(text, leaf, written)
