"""Adds the problems in a user's Python file to the built-in ones."""

import importlib
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from solver.errors import InputError
from solver.family import BaseProblem, Example, all_problems, family_of, family_of_class
from solver.options import Choice, Option
from solver.problem import Problem
from solver.text.messages import msg
from solver.user_code.adapter import OWN, OWN_TITLE
from solver.user_code.faults import describe, name_clash
from solver.user_code.provenance import built_in_of


def load_problems(file: Path) -> list[str]:
    """Run the file, and give its problems' kinds. A subclass of a built-in one takes its place."""
    if file.suffix != ".py" or not file.is_file() or "." in file.stem:
        why = msg("{file} is not a Python file with a name such as jugs.py.", file=file)
        raise InputError("problem", why)
    # Imported by name from its folder, so that worker processes can import it too.
    sys.path.append(str(file.resolve().parent))
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(file.stem)
    except Exception as error:
        raise InputError("problem", describe(error)) from error
    if not file.samefile(getattr(module, "__file__", None) or file.parent):
        why = msg("Python already has a module called {name}. Rename the file.", name=file.stem)
        raise InputError("problem", why)
    found = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, BaseProblem)
        and value.__module__ == module.__name__
        and hasattr(value, "kind")
    ]
    if not found:
        why = msg("{file} has no subclass of SimpleProblem, SimpleGame or a built-in problem.")
        raise InputError("problem", why.using(file=file))
    for problem in found:
        taken = all_problems().get(problem.kind)
        if taken and taken.yields_its_name:
            del family_of(problem.kind).problems[problem.kind]
        elif taken and not issubclass(problem, taken):
            why = msg("{new} and {old} would both be called “{kind}”. Rename or remove one.")
            names = {"new": problem.__name__, "old": taken.__name__, "kind": problem.kind}
            raise InputError("problem", why.using(**names))
        _check_menus(problem)
        if issubclass(problem, Problem):
            _offer_own_heuristic(problem)
        family_of_class(problem).problems[problem.kind] = problem
    return list(dict.fromkeys(problem.kind for problem in found))


def _check_menus(problem: type[BaseProblem]) -> None:
    for name, item in (("options", Option), ("examples", Example)):
        listed = getattr(problem, name)
        if not isinstance(listed, list | tuple) or not all(isinstance(x, item) for x in listed):
            raise name_clash(name)


def _offer_own_heuristic(problem: type[Problem[Any]]) -> None:
    """Add the user's heuristic to the menu as the default, before the built-in ones."""
    users = set(problem.__mro__) - set(built_in_of(problem).__mro__)
    theirs = {name for cls in users for name in vars(cls)}
    if theirs.isdisjoint(("heuristic", "estimate", "__init__")):  # `__init__` may set one.
        return
    problem.options = [
        replace(option, default=OWN, choices={OWN: OWN_TITLE, **option.choices})
        if option.name == "heuristic" and isinstance(option, Choice)
        else option
        for option in problem.options
    ]
