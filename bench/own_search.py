"""How long a student waits for `searchscope test`."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from bench.answers import agree
from bench.table import Row, time_ratio
from searchscope.teaching.starters import starters

ROUNDS = 7


def _seconds(*arguments: str) -> tuple[float, bytes]:
    began = perf_counter()
    printed = subprocess.check_output([sys.executable, "-m", "searchscope", *arguments])
    return perf_counter() - began, printed


def right_astar() -> Iterator[Row]:
    """The lesson's last draft reopens states, so it is tried with inconsistent estimates too."""
    starts, tests = [], []
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "astar.py")).write_text(starters()["astar_4.py"], "utf-8")
        for _ in range(ROUNDS):
            starts.append(_seconds("--version")[0])
            seconds, printed = _seconds("test", f"{file}:search", "--algorithm=astar", "--json")
            agree("A right A*", json.loads(printed)["correct"], True)
            tests.append(seconds)
    work = "`searchscope test` on a right A*"
    yield time_ratio(work, median(tests), "`searchscope --version`", median(starts), 3)
