"""Reads a typed game tree, in either form, and changes a leaf in it."""

from solver.errors import InputError
from solver.formats.typed import Mistake, split_lines
from solver.games.trees import nested, statements
from solver.games.trees.mistakes import LineMistake, read_leaf_value
from solver.games.trees.tree import Tree
from solver.games.values import write_value
from solver.text.messages import excerpt, msg


def read_tree(text: str, option: str = "text") -> Tree:
    lines = split_lines(text)
    text = "\n".join(lines)
    try:
        return (nested.read_nested if nested.is_nested(text) else statements.read_statements)(text)
    except LineMistake as mistake:
        where = msg("Line {line} (“{text}”): {why}", line=mistake.line, why=mistake.why)
        shown = excerpt(lines[mistake.line - 1].strip())
        raise InputError(option, where.using(text=shown)) from None


def with_leaf_value(text: str, leaf: str, value: str) -> str:
    """The same text, comments and all, with another value for one node."""
    if leaf not in read_tree(text).values:
        raise InputError("leaf", msg("There is no leaf “{leaf}”.", leaf=excerpt(leaf)))
    try:
        written = write_value(read_leaf_value(value))
    except Mistake as mistake:
        raise InputError("value", mistake.why) from None
    text = "\n".join(split_lines(text))
    change = nested.with_leaf_value if nested.is_nested(text) else statements.with_leaf_value
    return change(text, leaf, written)
