"""How one address holds the options of both runs of a comparison."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from solver import InputError
from solver.family import FAMILIES

PREFIX = "vs_"
"""An option with this prefix applies to the second run only."""
UNSET = "(default)"
"""The value of a prefixed option that makes the second run ignore the first run's value."""


def _dependent_on(option: str) -> set[str]:
    """The first run's options that a second run drops when it has its own value of this one."""
    if option == "rules":
        return {rule.name for family in FAMILIES for rule in family.rules}
    return {"estimates"} if option in ("heuristic", "goal") else set()


def has_second_run(query: Mapping[str, str]) -> bool:
    return any(name.startswith(PREFIX) for name in query)


def split_sides(query: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    first = {name: text for name, text in query.items() if not name.startswith(PREFIX)}
    changes = {n.removeprefix(PREFIX): t for n, t in query.items() if n.startswith(PREFIX) and t}
    left_behind = {name for changed in changes for name in _dependent_on(changed)}
    second = {name: text for name, text in first.items() if name not in left_behind} | changes
    unset = {name for name, text in changes.items() if text == UNSET}
    return first, {name: text for name, text in second.items() if name not in unset}


@contextmanager
def blaming_the_second() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(PREFIX + error.option, error.message) from None
