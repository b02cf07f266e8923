"""Files as courses keep them, against answers worked out elsewhere."""

import csv
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from solver import InputError, solve

FOLDER = Path(__file__).parent.parent / "inputs"
ROWS = [
    row
    for row in csv.DictReader(
        (FOLDER / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"
    )
    if "collect" not in row["options"]
]


def answer(row):
    options = dict(parse_qsl(row["options"]))
    if "estimates_file" in options:
        options["estimates_file"] = FOLDER / options["estimates_file"]
    try:
        result = solve(row["problem"], file=FOLDER / row["file"], **options).result()
    except InputError:
        return "refused"
    return result["outcome"] if row["problem"] == "sudoku" else str(result["cost"])


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['file']} {row['options']}")
def test_a_file_gives_its_answer(row):
    assert answer(row) == row["expect"].removesuffix(" or refused")
