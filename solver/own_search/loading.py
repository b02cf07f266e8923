"""Finds the function that FILE:FUNCTION names, and calls it as its style expects."""

import importlib
import inspect
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any

from solver.errors import InputError
from solver.options import Text, nearest, suggesting
from solver.own_search.faults import NotLoaded, fault_of
from solver.own_search.guard import Allowance, Guard, Listener
from solver.text.messages import excerpt, msg, sentences

CODE = Text("code", msg("Your code"), msg("Your own search, as FILE.py:FUNCTION."))
Function = Callable[..., object]

MAX_BYTES = 1_000_000
_PACKAGE = "own_code"
"""The file is loaded as a module of this package, so that relative imports work too."""
_HEURISTIC = re.compile(r"h|h_.*|h?f(n|unc|unction)?|.*(heur|estimat).*", re.IGNORECASE)


def _decorated(function: Any) -> Any:
    """The function inside any decorators that only pass on `*args`, even without `wraps`."""
    code = getattr(function, "__code__", None)
    if code and not code.co_argcount and code.co_flags & inspect.CO_VARARGS:
        inner = [*filter(inspect.isfunction, inspect.getclosurevars(function).nonlocals.values())]
        if len(inner) == 1 and inner[0] is not function:
            return _decorated(inner[0])
    return function


def _signature(function: Function) -> inspect.Signature:
    if sys.version_info >= (3, 14):  # There a type hint may name something that was never imported.
        from annotationlib import Format

        return inspect.signature(_decorated(function), annotation_format=Format.FORWARDREF)
    return inspect.signature(_decorated(function))


def _heuristic_parameter(signature: inspect.Signature) -> inspect.Parameter | None:
    """One with a default may be anything, such as a recursion's visited set, so its name counts."""
    for each in [*signature.parameters.values()][1:]:
        is_single = each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if is_single and (each.default is each.empty or _HEURISTIC.fullmatch(each.name)):
            return each
    return None


class Code:
    """A student's function, and the guard that it runs under."""

    def __init__(self, guard: Guard, load: Callable[[], Function], from_a_file: bool) -> None:
        self.guard, self._load, self.from_a_file = guard, load, from_a_file
        self.load()

    def load(self) -> None:
        """Run the file again, which forgets whatever the function kept between calls."""
        self._function = self._load()
        self.printed_on_load = self.guard.output.take()
        try:
            signature = _signature(self._function)
            self._heuristic = _heuristic_parameter(signature)
            self._is_second = self._heuristic in [*signature.parameters.values()][1:2]
            positional, named = self._arguments(None, None, informed=True)
            signature.bind(*positional, **named)
        except (TypeError, ValueError):
            why = msg("The function must take the problem, and at most a heuristic after it.")
            raise InputError(CODE.name, why) from None

    def _arguments(self, problem: Any, h: Any, informed: bool) -> tuple[list[Any], dict[str, Any]]:
        wanted = self._heuristic
        if not wanted or not (informed or wanted.default is wanted.empty):
            return [problem], {}
        if self._is_second and wanted.kind != wanted.KEYWORD_ONLY:
            return [problem, h], {}
        return [problem], {wanted.name: h}

    def call(self, problem: Any, informed: bool) -> object:
        random.seed(0)  # Code that breaks ties at random then does the same on the same graph.
        positional, named = self._arguments(problem, problem.h, informed)
        return self._function(*positional, **named)


def split_address(address: str) -> tuple[Path, str]:
    """The file and the function's name."""
    file, _, name = CODE.parse(address).rpartition(":")
    if not (file and name.isidentifier()):
        why = msg("Name the file and the function, as in search.py:astar, not “{text}”.")
        raise InputError(CODE.name, why.using(text=excerpt(address)))
    path = Path(file).expanduser()
    if not path.is_file():
        raise InputError(CODE.name, msg("There is no file {file}.", file=excerpt(file, 200)))
    if path.suffix.lower() != ".py" or path.stat().st_size > MAX_BYTES:
        why = msg("{file} is not a .py file of up to {most:,} bytes.", most=MAX_BYTES)
        raise InputError(CODE.name, why.using(file=excerpt(path.name)))
    return path.resolve(), name


def _forget_modules(names: set[str]) -> dict[str, ModuleType]:
    loaded = [name for name in sys.modules if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in loaded}


def _run_file(file: Path, name: str, neighbours: set[str], guard: Guard) -> Function:
    _forget_modules(neighbours)
    sys.modules[_PACKAGE] = package = ModuleType(_PACKAGE)
    package.__path__ = [str(file.parent)]
    loader = SourceFileLoader(f"{_PACKAGE}.{file.stem.replace('.', '_')}", str(file))
    spec = spec_from_loader(loader.name, loader)
    assert spec
    sys.modules[loader.name] = module = module_from_spec(spec)
    try:
        with guard.running(Allowance()):
            exec(loader.source_to_code(file.read_bytes(), str(file)), vars(module))
    except BaseException as error:
        raise NotLoaded(fault_of(error, guard), guard.output.take()) from None
    if callable(function := vars(module).get(name)):
        return function  # type: ignore[no-any-return]
    defined = [
        known
        for known, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == loader.name
    ]
    why = msg("{file} has no function “{name}”.", file=file.name, name=excerpt(name))
    others = msg("It has: {names}.", names=excerpt(", ".join(defined), 200)) if defined else None
    close = nearest(name, defined)
    raise InputError(CODE.name, suggesting(why, close) if close else sentences(why, others))


@contextmanager
def _importing_from(folder: Path) -> Iterator[set[str]]:
    """Gives the names of the folder's modules. One student's `util` must not reach the next."""
    importable = [path for path in folder.iterdir() if path.suffix == ".py"]
    importable += [path.parent for path in folder.glob("*/__init__.py")]
    ours = Path(__file__).parents[1]
    names = {path.stem for path in importable if path != ours} - sys.stdlib_module_names
    names = (names - {"__main__"}) | {_PACKAGE}
    hidden, path, no_bytecode = _forget_modules(names), sys.path[:], sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # Stale bytecode could hide an edit made in the same second.
    importlib.invalidate_caches()
    try:
        yield names
    finally:
        _forget_modules(names)
        sys.modules.update(hidden)
        sys.path[:], sys.dont_write_bytecode = path, no_bytecode


def _file_of(function: Any) -> str:
    while isinstance(function, partial):
        function = function.func
    function = _decorated(inspect.unwrap(function))
    code = getattr(function, "__code__", None) or getattr(function.__call__, "__code__", None)
    return code.co_filename if code else "<unknown>"


@contextmanager
def loaded(code: str | Function, listener: Listener | None = None) -> Iterator[Code]:
    """`code` is a function, or its address."""
    chance, depth = random.getstate(), sys.getrecursionlimit()
    try:
        if isinstance(code, str):
            file, name = split_address(code)
            guard = Guard(str(file), listener)
            with _importing_from(file.parent) as neighbours, closing(guard):
                yield Code(guard, partial(_run_file, file, name, neighbours, guard), True)
        elif callable(code):
            yield Code(Guard(_file_of(code), listener), lambda: code, False)
        else:
            why = msg("Give a function, or FILE:FUNCTION, not {kind}.", kind=type(code).__name__)
            raise InputError(CODE.name, why)
    finally:
        random.setstate(chance)
        sys.setrecursionlimit(depth)
