"""Finds the algorithms and the problems, so that adding one means adding one file."""

import importlib
import pkgutil
from types import ModuleType
from typing import TypeVar

Base = TypeVar("Base")


def modules_of(package: str) -> list[ModuleType]:
    """The package's modules, and those of the packages within it."""
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(module.name) for module in found]


def discover(package: str, base: type[Base], key: str) -> dict[str, type[Base]]:
    """The package's subclasses of `base` that set the attribute `key`, in menu order."""
    found: dict[str, type[Base]] = {}
    for module in modules_of(package):
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, base) and key in vars(value):
                found[getattr(value, key)] = value
    return dict(sorted(found.items(), key=lambda item: getattr(item[1], "position", 0)))
