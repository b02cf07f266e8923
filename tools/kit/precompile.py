"""Runs in Pyodide during a build. Compiling in a visitor's browser would double its start-up."""

import py_compile
import sys
from pathlib import Path


def _compile(source: Path, optimize: int) -> None:
    target, trusted = source.with_suffix(".pyc"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(target), None, True, optimize, trusted)


def libraries() -> None:
    """Replace each module with its bytecode, without docstrings."""
    for source in [*Path("/stdlib").rglob("*.py"), *Path("/libraries").rglob("*.py")]:
        _compile(source, optimize=2)
        source.unlink()


def application() -> None:
    for source in Path("/app").rglob("*.py"):
        if "examples" not in source.parts:
            _compile(source, optimize=0)
    sys.dont_write_bytecode = True
    sys.path += ["/app", "/libraries"]
    from searchscope import templating

    templating.precompile()
