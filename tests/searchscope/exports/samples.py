"""Inputs and helpers that the tests of exports share."""

import csv
import io
from xml.etree import ElementTree

from click.testing import CliRunner

from searchscope.cli import main

NAMES = ["=1+1", "a|b*c*_d_", "</script><b>", r"[x]#$%&^~{}--", "東京∅é", "www.a.org"]
AWKWARD = "\n".join(
    [
        *(f'S -> "{name}" 1' for name in NAMES),
        *(f'pos("{name}") = 1 {y}' for y, name in enumerate(NAMES)),
        'pos(S) = 0 0\nstart = S\ngoal = "www.a.org"',
    ]
)
STREETS = "\n".join(
    [
        *(f"n{n} -- n{n + 1} 1" for n in range(499)),
        *(f"pos(n{n}) = {n % 25} {n // 25}" for n in range(500)),
        "start = n0\ngoal = n30",
    ]
)
JUNCTIONS = {"example": "junctions", "algorithm": "bfs", "solutions": "all", "step": "end"}


def rows_of(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def words_of(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


def command(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], catch_exceptions=False)
