"""Known answers, and the check that a timed search gave the right one."""

import csv
import os
from pathlib import Path

SAMPLES = "SEARCHSCOPE_SAMPLES"


class WrongAnswer(Exception):
    pass


def agree(work: str, ours: object, expected: object) -> None:
    if ours is None or ours != expected:
        raise WrongAnswer(f"{work}: the answers differ, {ours} and {expected}.")


def sample(name: str) -> list[dict[str, str]]:
    """The rows of a sample table, or none if there is no folder of samples."""
    if not (folder := os.environ.get(SAMPLES)):
        return []
    return list(csv.DictReader((Path(folder) / name).read_text().splitlines(), delimiter="\t"))
