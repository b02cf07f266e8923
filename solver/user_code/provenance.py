"""Finds the members of a built-in problem that user code has replaced.

Each member is compared with the library's original, so it makes no difference whether it came from
a subclass, a mixin, `__init__` or a later assignment.
"""

import hashlib
import pickle
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

_shipped: dict[type, dict[str, Any]] = {}


def _members(cls: type) -> dict[str, Any]:
    return {name: m for base in reversed(cls.__mro__[:-1]) for name, m in vars(base).items()}


def _fingerprint(problem: object, data: object) -> object:
    """For a subclass, a hash of the data, because it may modify the data in place."""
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
        added = {name: data for name, data in vars(self).items() if name not in before}
        self._as_built = {name: _fingerprint(self, data) for name, data in added.items()}

    return init_and_note


def note_as_shipped(cls: type[Any]) -> None:
    """Record a library class's members, and wrap `__init__` to record the data that it sets."""
    if "__init__" in vars(cls):
        cls.__init__ = _noting_data(cls.__init__)
    _shipped[cls] = {name: m for name, m in _members(cls).items() if not name.startswith("__")}


def built_in_of(cls: type) -> type[Any]:
    """The library class that a class is, or is derived from."""
    return next(base for base in cls.__mro__ if base in _shipped)


def shipped_member(cls: type, name: str) -> Any:
    return _shipped[built_in_of(cls)].get(name)


def replaced_members(problem: object) -> set[str]:
    """The names of the built-in class's methods and data that have been replaced or modified."""
    shipped, members = _shipped[built_in_of(type(problem))], _members(type(problem))
    data = vars(problem).copy()
    built = data.get("_as_built", {})
    # Lists compare items by identity first, which is quick and also works for NumPy arrays.
    replaced = {name for name in built if [_fingerprint(problem, data.get(name))] != [built[name]]}
    for name in shipped.keys() - built.keys():
        assigned = name in data and not isinstance(shipped[name], cached_property)
        if assigned or members[name] is not shipped[name]:
            replaced.add(name)
    return replaced
