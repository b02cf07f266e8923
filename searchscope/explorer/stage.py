"""The large panel of a frame, as an export takes it."""

from collections.abc import Sequence
from typing import NamedTuple

from searchscope.scenes.base import Picture
from solver.text.messages import Message


class Stage(NamedTuple):
    picture: Picture | None
    """None while a worker is still working out what it shows."""
    part: Message | None = None
    """Which part of the step it shows."""
    notes: Sequence[Message] = ()
    """Sentences without which its marks cannot be read."""
    left_out: Message | None = None
    """Says what else the view asks for, which the picture does not show."""
