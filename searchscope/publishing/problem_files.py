"""Checks that a site can load a teacher's problem."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from searchscope.packing.neighbours import missing_imports
from solver import InputError
from solver.text.messages import Message, language, msg

_LOAD = """
import pathlib, sys
from solver import InputError, speaking
from solver.user_code.loading import load_problems

with speaking(sys.argv[1]):
    try:
        for file in sys.argv[2:]:
            load_problems(pathlib.Path(file))
    except InputError as error:
        sys.exit(str(error))
"""


def check_imports(file: Path, packages: Collection[str]) -> Iterator[Message]:
    """Refuses a library that a site lacks. Only warns of one that may never be imported."""
    for module, name, always in missing_imports(file, packages):
        why = msg("{file} imports {name}, which a published site does not have.")
        if always:
            raise InputError("problem", why.using(file=module.name, name=name))
        yield why.using(file=module.name, name=name)


def check_loading(files: Mapping[str, bytes], problems: Sequence[str]) -> None:
    """Load the problems beside only the site's `files`. One that failed would stop the site."""
    with tempfile.TemporaryDirectory() as folder:
        for path, data in files.items():
            (copy := Path(folder + path)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)
        command = [sys.executable, "-c", _LOAD, language(), *(folder + path for path in problems)]
        settings = os.environ | {"PYTHONUTF8": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
        tried = subprocess.run(command, cwd=folder, env=settings, capture_output=True)
    if tried.returncode:
        why = msg(
            "A site gets only your Python files, and then your problem does not load. "
            "Put its data in a module. {cause}"
        )
        cause = tried.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError("problem", why.using(cause=cause.replace(folder, "")))
