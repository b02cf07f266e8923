"""The mistakes that both ways of typing a tree can have."""

from math import fabs

from solver.formats.typed import Mistake
from solver.games.trees.tree import MAX_NODES
from solver.games.values import MAX_VALUE, Value, read_value
from solver.text.messages import Message, excerpt, msg

TOO_MANY_NODES = msg("A tree may have up to {most:,} nodes.", most=MAX_NODES)


class LineMistake(Exception):
    def __init__(self, line: int, why: Message) -> None:
        self.line, self.why = line, why


def read_leaf_value(text: str) -> Value:
    value = read_value(text)
    if value is None or max(fabs(value), value.as_integer_ratio()[1]) > MAX_VALUE:
        why = msg(
            "“{text}” is not a value. Give a number such as 3, −0.5 or 1/4, "
            "with up to nine digits on either side of the point."
        )
        raise Mistake(why.using(text=excerpt(text)))
    return value
