"""Links, uploads, worksheet seeds and a program from release 8562354. These files never change."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from searchscope.app import create_app
from solver import GraphProblem, Run
from solver.teaching.worksheets import Recipe, deal

FOLDER = Path(__file__).parent
ROWS = json.loads((FOLDER / "answers.json").read_text("utf-8"))


def rows_of(kind):
    return pytest.mark.parametrize(
        "row", [row for row in ROWS if kind in row], ids=lambda row: str(row[kind])
    )


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    data = shutil.copytree(FOLDER / "data", tmp_path_factory.mktemp("released") / "data")
    app = create_app({"TESTING": True, "SEARCH_PROCESSES": 1, "DATA_DIR": data})
    yield app
    app.extensions["searchscope"].close()


@rows_of("api")
def test_an_answer_is_unchanged(app, row):
    reply = app.test_client().get(f"/api/{row['api']}").json
    assert {key: reply.get(key) for key in row["expect"]} == row["expect"]


@rows_of("page")
def test_a_link_still_opens(app, row):
    with app.test_client().get(f"/{row['page']}") as response:
        assert response.status_code == 200


@rows_of("worksheets")
def test_a_seed_deals_the_same_sheets(row):
    recipe = Recipe.of(row["worksheets"])
    problems = [GraphProblem(deal(recipe, version)) for version in range(1, 9)]
    orders = [" ".join(Run.of(recipe.search(each, "astar")).order()) for each in problems]
    assert orders == row["astar_orders"]


def test_the_program_still_runs():
    ran = subprocess.run([sys.executable, FOLDER / "program.py"], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
