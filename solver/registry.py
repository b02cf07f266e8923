"""Finds the algorithms and the problems, so that adding one means adding one file."""

import importlib
import pkgutil
from types import ModuleType
from typing import TypeVar

Base = TypeVar("Base")


def modules_of(package: str) -> list[ModuleType]:
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return [importlib.import_module(f"{package}.{module.name}") for module in found]


def discover(package: str, base: type[Base], key: str) -> dict[str, type[Base]]:
    """The package's subclasses of `base` that set the attribute `key`, in menu order."""
    found: dict[str, type[Base]] = {}
    for module in modules_of(package):
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, base) and key in vars(value):
                found[getattr(value, key)] = value
    return dict(sorted(found.items(), key=lambda item: getattr(item[1], "position", 0)))
