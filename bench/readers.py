"""How the time to read a file grows, in each format, when the file is ten times as large."""

import gc
import io
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import openpyxl

from bench.answers import agree
from bench.table import Row, time_ratio
from bench.timing import fastest
from searchscope.uploads import Upload, understand
from solver.errors import InputError
from solver.formats.kinds import KINDS

SMALL, MAX_TIMES = 5000, 20
SUDOKU = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."


def _lines(line: str, above: str = "", below: str = "") -> Callable[[int], str]:
    def write(count: int) -> str:
        lines = (line.replace("$a", f"n{n}").replace("$b", f"n{n + 1}") for n in range(count))
        return "\n".join([above, *lines, below])

    return write


def _workbook(count: int) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for n in range(count):
        sheet.append([f"n{n}", f"n{n + 1}", 3])
    book.save(data := io.BytesIO())
    return data.getvalue()


def _matrix(count: int) -> str:
    side = range(round(count**0.5))
    return "\n".join(",".join(str((a * b) % 7 - 1 if a != b else 0) for a in side) for b in side)


def _maze(count: int) -> str:
    side = round((count * 10) ** 0.5)
    return "\n".join(["#" * side, "#A B".ljust(side, "#"), *["# ".ljust(side, "#")] * side])


FORMATS: dict[str, tuple[str, Callable[[int], str | bytes]]] = {
    "CSV": ("graph", _lines("$a,$b,3", "from,to,km")),
    "workbook": ("graph", _workbook),
    "matrix": ("graph", _matrix),
    "JSON": ("graph", lambda count: json.dumps({f"n{n}": {f"n{n + 1}": 3} for n in range(count)})),
    "Python": ("graph", _lines("'$a': [('$b', 3)],", "roads = {", "}")),
    "Mermaid": ("graph", _lines("$a -->|3| $b", "graph LR")),
    "DOT": ("graph", _lines("$a -> $b [label=3]", "digraph {", "}")),
    "GML": (
        "graph",
        _lines(
            'node [ id "$b" ] edge [ source "$a" target "$b" ]', 'graph [ node [ id "n0" ]', "]"
        ),
    ),
    "GraphML": (
        "graph",
        _lines(
            '<edge source="$a" target="$b" weight="3"/>', "<graphml><graph>", "</graph></graphml>"
        ),
    ),
    "maze": ("grid", _maze),
    "boards": ("puzzle", _lines("4 1 2 7 0 3 8 5 6")),
    "Sudokus": ("sudoku", _lines(SUDOKU)),
}
OPENINGS = ("", "graph LR\nA", "g = {", "graph [", "digraph {", "A,B,1\n", "###\n", "h(")
REPEATED = (
    " ",
    "\n",
    "-",
    "a",
    "1",
    "1 ",
    ",",
    '"',
    "[",
    "[1],",
    "a=",
    "#\n",
    "%%{",
    "```\n",
    "<!",
)
"""Runs of one thing are what make a pattern or a parser go over the same text again."""


def _seconds(kind: str, write: Callable[[int], str | bytes], count: int) -> float:
    content = write(count)
    file = Upload(content.encode() if isinstance(content, str) else content, "file")
    seconds, found = fastest(lambda: understand(file, None, {}, None))
    agree("The file's kind", found.error or found.kind, kind)
    return seconds


def _seconds_for_estimates(count: int) -> float:
    graph, estimates = (Upload(_lines(line)(count).encode(), "") for line in ("$a,$b,3", "$a,1"))
    return fastest(lambda: understand(graph, estimates, {}, None)).seconds


def _seconds_for_nonsense(count: int) -> float:
    def read_all() -> None:
        for opening in OPENINGS:
            for piece in REPEATED:
                file = Upload((opening + piece * count).encode(), "file")
                for kind in KINDS:
                    with suppress(InputError):
                        understand(file, None, {"problem": kind}, None)

    return fastest(read_all).seconds


def growth() -> Iterator[Row]:
    def row(name: str, seconds: Callable[[int], float]) -> Row:
        work = f"Reading ten times as much: {name}"
        gc.disable()  # Only the larger file would pay for a full collection.
        try:
            large, small = seconds(10 * SMALL), seconds(SMALL)
        finally:
            gc.enable()
        return time_ratio(work, large, "a tenth of it", small, MAX_TIMES)

    for name, (kind, write) in FORMATS.items():
        yield row(name, partial(_seconds, kind, write))
    yield row("CSV with estimates", _seconds_for_estimates)
    yield row("nonsense", _seconds_for_nonsense)
