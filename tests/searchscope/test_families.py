"""A second family gets pages, streams, comparison, exports and commands with no change to them."""

import json
import re

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from searchscope.explorer.frame import frame_classes
from solver import solve
from solver.family import FAMILIES
from tests.searchscope.collatz_family import SEQUENCES, Collatz, SequenceFrame

FROM_SIX = [6, 3, 10, 5, 16, 8, 4, 2, 1]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(frame_classes(), SEQUENCES.name, SequenceFrame)
    FAMILIES.append(SEQUENCES)
    yield
    FAMILIES.remove(SEQUENCES)


@pytest.fixture
def get(make_app):
    return make_app().test_client().get


def test_its_page_has_the_picture_the_sentence_and_the_controls(get, parse):
    page = parse(get("/collatz?step=2&present=on").text)
    assert "n = 10" in page["picture"].text
    assert "The number is 10." in page["status"].text
    assert "Step 2 of 8" in page["position"].text
    assert "podium" in {each.attributes.get("id") for each in page.elements}
    assert "It ends at 1." in parse(get("/collatz/frame?step=end").text)["status"].text
    assert "A short sequence." in get("/").text


def test_its_form_has_its_own_options_and_names_a_mistake(get, parse):
    page = parse(get("/collatz?max_steps=3").text)
    fields = {each.attributes.get("name") for each in page["options"].inside}
    assert fields - {None, "drawer"} == {"start", "algorithm", "max_steps"}
    refused = get("/collatz?start=0")
    assert refused.status_code == 400
    assert "from 1 to" in parse(refused.text)["error-start"].text
    assert get("/api/collatz?ties=oldest").json["option"] == "ties"


def test_it_streams_every_step(get):
    with get("/collatz/stream?speed=30") as stream:
        shown = list(map(int, re.findall(r"The number is (\d+)", stream.text)))
    assert shown == FROM_SIX


def test_a_long_run_is_finished_by_a_worker(get, parse):
    assert "Step 0 of …" in parse(get("/collatz/frame?start=27").text)["position"].text
    assert max(get("/api/collatz?start=27").json["numbers"]) == 9232
    assert "Step 0 of 111" in parse(get("/collatz/frame?start=27").text)["position"].text


def test_two_runs_are_compared(get, parse):
    page = parse(get("/collatz/compare?vs_algorithm=shortcut&step=2").text)
    assert "n = 10" in page["a-picture"].text and "n = 5" in page["b-picture"].text
    assert page["parting"].attributes["data-go"] == "step=2"


@pytest.mark.parametrize("format", ["svg", "csv", "markdown", "latex", "html", "slides"])
def test_it_is_exported_in_every_format(get, format):
    assert "The number is 6." in get(f"/collatz/export?format={format}").text


def test_the_tools_of_path_search_are_not_offered(get, parse):
    links = {each.attributes.get("href", "") for each in parse(get("/collatz").text).elements}
    tools = {link.split("?")[0] for link in links if link.startswith("/collatz/")}
    assert tools == {"/collatz/compare", "/collatz/export"}
    for path in ("/collatz/predict", "/collatz/table", "/api/collatz/audit", "/api/collatz/map"):
        assert get(path).status_code == 404
    assert CliRunner().invoke(main, "audit collatz").exit_code == 2


def test_commands_and_python_run_it():
    def output(command):
        return CliRunner().invoke(main, command, catch_exceptions=False).stdout

    assert json.loads(output("solve collatz --json")) == {"numbers": FROM_SIX}
    assert output("solve collatz").endswith("It ends at 1.\n")
    assert json.loads(output("steps collatz").splitlines()[-1]) == {"step": 8, "number": 1}
    assert "The number is 16." in output("export collatz --format svg --step 4")
    assert solve(Collatz(4)).result() == {"numbers": [4, 2, 1]}
