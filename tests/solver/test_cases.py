import json
from pathlib import Path

import pytest

from solver import InputError, audit_heuristic, solve
from solver.family import prepare
from solver.space_map import map_space

FOLDER = Path(__file__).parent.parent / "cases"
CASES = [
    case for file in sorted(FOLDER.glob("*.json")) for case in json.loads(file.read_text("utf-8"))
]


def audit(kind, **options):
    problem = prepare(kind, options).problem
    return audit_heuristic(problem).result(problem)


def space(kind, **options):
    problem = prepare(kind, options).problem
    return map_space(problem).result(problem)


ASK = {
    "solve": lambda kind, **options: solve(kind, **options).result(),
    "audit": audit,
    "map": space,
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    try:
        reply = ASK[case["ask"]](case["problem"], **case["options"])
    except InputError as error:
        reply = {"option": error.option}
    assert {key: reply.get(key) for key in case["expect"]} == case["expect"]
