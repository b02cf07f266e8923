"""A line of pseudocode."""

from typing import NamedTuple

from solver.text.messages import Message


class Line(NamedTuple):
    indent: int
    text: Message | str
    ran: bool = False
