"""Finds the algorithms and the problems, so that adding one means adding one file."""

import importlib
import pkgutil
from typing import TypeVar

Base = TypeVar("Base")


def discover(package: str, base: type[Base], key: str) -> dict[str, type[Base]]:
    """The package's subclasses of `base` that set the attribute `key`, in menu order."""
    found: dict[str, type[Base]] = {}
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        for value in vars(importlib.import_module(f"{package}.{module.name}")).values():
            if isinstance(value, type) and issubclass(value, base) and key in vars(value):
                found[getattr(value, key)] = value
    return dict(sorted(found.items(), key=lambda item: getattr(item[1], "position", 0)))
