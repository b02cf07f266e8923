"""Finds the members of a problem that are not as the library made them.

A member is compared with what was shipped, so it makes no difference whether it came from a
subclass, a mixin, `__init__` or a later assignment.
"""

import hashlib
import pickle
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

_shipped: dict[type, dict[str, Any]] = {}


def _members(cls: type) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for base in reversed(cls.__mro__[:-1]):
        members.update(vars(base))
    return members


def _fingerprint(problem: object, data: object) -> object:
    """A subclass may alter its tables in place, which only a record of their content can show."""
    if type(problem) in _shipped:
        return data
    try:
        return hashlib.sha256(pickle.dumps(data)).digest()
    except (pickle.PicklingError, AttributeError, TypeError):
        return data


def _noting_data(init: Callable[..., None]) -> Callable[..., None]:
    @wraps(init)
    def init_and_note(self: Any, *args: Any, **kwargs: Any) -> None:
        before = {*vars(self), "_as_built"}
        init(self, *args, **kwargs)
        self._as_built = {
            n: _fingerprint(self, d) for n, d in vars(self).items() if n not in before
        }

    return init_and_note


def note_as_shipped(cls: type[Any]) -> None:
    """Remember a library class's members, and have it remember the data that it is built with."""
    if "__init__" in vars(cls):
        cls.__init__ = _noting_data(cls.__init__)
    _shipped[cls] = {name: m for name, m in _members(cls).items() if not name.startswith("__")}


def built_in_of(cls: type) -> type[Any]:
    """The library class that a class is, or is derived from."""
    return next(base for base in cls.__mro__ if base in _shipped)


def shipped_member(cls: type, name: str) -> Any:
    return _shipped[built_in_of(cls)].get(name)


def replaced_members(problem: object) -> set[str]:
    """The names of the built-in class's methods and data that now stand for something else."""
    shipped, members = _shipped[built_in_of(type(problem))], _members(type(problem))
    data = vars(problem).copy()
    built = data.get("_as_built", {})
    replaced = {
        name for name, value in built.items() if [_fingerprint(problem, data.get(name))] != [value]
    }
    for name in shipped.keys() - built.keys():
        assigned = name in data and not isinstance(shipped[name], cached_property)
        if assigned or members[name] is not shipped[name]:
            replaced.add(name)
    return replaced
