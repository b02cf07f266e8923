"""How one address holds the options of both runs of a comparison."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from solver.algorithms.rules import PRESET, RULES
from solver.errors import InputError

PREFIX = "vs_"
"""An option with this prefix applies to the second run only."""
UNSET = "(default)"
"""As the value of such an option, it says that the second run does without the first's."""
_MADE_FOR = {
    "heuristic": ("estimates",),
    "goal": ("estimates",),
    PRESET.name: tuple(rule.name for rule in RULES),
}
"""A second run with its own value of an option leaves behind what was made for the first's."""


def split_sides(query: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    first = {name: text for name, text in query.items() if not name.startswith(PREFIX)}
    changes = {n.removeprefix(PREFIX): t for n, t in query.items() if n.startswith(PREFIX) and t}
    left_behind = {name for changed in changes for name in _MADE_FOR.get(changed, ())}
    second = {name: text for name, text in first.items() if name not in left_behind} | changes
    unset = {name for name, text in changes.items() if text == UNSET}
    return first, {name: text for name, text in second.items() if name not in unset}


@contextmanager
def blaming_the_second() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(PREFIX + error.option, error.message) from None
