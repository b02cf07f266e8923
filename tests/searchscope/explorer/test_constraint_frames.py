"""What the explorer says and draws at each step of a constraint search."""

import csv
import io
import json
from itertools import combinations

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from searchscope.explorer.frame import frame_of
from searchscope.explorer.host import Host
from searchscope.explorer.view import ViewOptions
from searchscope.scenes.shapes import Box, Label
from searchscope.scenes.text import text_width
from searchscope.templating import render
from solver import solve

HOST = Host()
WORDY = """
Algorithms Databases 東京 A_very_long_variable_nam: Monday Tuesday Thursday
Algorithms != Databases
東京 != A_very_long_variable_nam
Databases != Monday
東京 == Databases or 東京 == Thursday
"""
LARGE = "X Y Z: -20..20\nX + 1 < Y\nX * 3 == Z\nX + Y == Z\nZ > 2"
MANY = " ".join(f"V{i}" for i in range(30))
PROBLEMS = [
    *({"example": name} for name in ("australia", "late-failure", "send-more", "triangle")),
    *({"example": "queens", "size": size} for size in (1, 3, 6, 12)),
    *({"text": text} for text in (WORDY, LARGE, "A: 1", "A B: 1 2\nA > 5", "A B: x 2\nA == B")),
    {"text": f"{MANY}: 1..30\nalldiff({MANY})"},
    {"text": "A B C D: 1 2\nA != B\npos(A) = 0 0\npos(B) = 0 0\npos(C) = 1 1\npos(D) = 900 0"},
]
SEARCHES = [
    {"solutions": "all"},
    {"inference": "forward", "variables": "mrv", "values": "lcv"},
    {"inference": "mac", "variables": "mrv-degree", "values": "lcv", "solutions": 2},
    {"algorithm": "ac3"},
    {"algorithm": "min-conflicts"},
]


def frame(step=0, view=None, **options):
    return frame_of(solve("csp", **options), ViewOptions(step=step, **view or {}), HOST)


def cells(table):
    return [" ".join(map(str, row.cells)) for row in table.rows]


def shapes(picture, role):
    return [s for s in picture.values["diagram"].shapes if set(role.split()) <= set(s.role.split())]


def assert_clear(diagram):
    """Every text is inside the picture, and no two overlap."""
    texts = []
    for label in (shape for shape in diagram.shapes if isinstance(shape, Label)):
        width = text_width(str(label.text), label.size)
        texts.append(Box(label.x, label.y, width, label.size, str(label.text)))
        assert width / 2 <= label.x <= diagram.width - width / 2 and 0 < label.y < diagram.height
    assert not [(a.role, b.role) for a, b in combinations(texts[:200], 2) if a.overlaps(b)]


@pytest.mark.parametrize("search", SEARCHES, ids=range(len(SEARCHES)))
@pytest.mark.parametrize("problem", PROBLEMS, ids=range(len(PROBLEMS)))
def test_every_step_is_told_and_drawn(problem, search, parse):
    run = solve("csp", max_steps=400, **problem, **search)
    first, last = frame_of(run, ViewOptions(), HOST), run.trace.steps
    for step in range(min(last, 60) + 1):
        each = first.seen_from(ViewOptions(step))
        assert str(each.sentence()).endswith(".") and any(line.ran for line in each.code())
        assert len(each.row()) == len(each.columns())
    for step in {0, 1, last // 2, last}:
        each = first.seen_from(ViewOptions(step))
        assert_clear(each.picture().values["diagram"])
        if each.backtracks:
            assert_clear(each.tree().values["diagram"])
            assert_clear(each.tree(large=True).values["diagram"])
    for panel in first.panel_names:
        each = first.seen_from(ViewOptions(last // 2, part=9, panel=panel))
        assert parse(render(each.template, frame=each, url_for=lambda *_, **__: ""))["detail"].text


def test_the_table_has_the_textbooks_domains():
    text = solve("csp").problem.text.replace(
        "WA Q V NT SA NSW T: red green blue",
        "WA: red green blue\nQ: green red blue\nV: blue red green\nNT SA NSW T: red green blue",
    )
    shown = frame(3, text=text, inference="forward")
    assert cells(shown.table) == [
        "start RGB GRB BRG RGB RGB RGB RGB",
        "WA = red R GRB BRG GB GB RGB RGB",
        "Q = green R G BRG B B RB RGB",
        "V = blue R G B B ∅ R RGB",
    ]
    assert str(shown.sentence()) == (
        "Set V = blue. Forward checking removes blue from SA (SA != V); blue from NSW (NSW != V). "
        "Dead end: nothing is left for SA."
    )
    assert len(shapes(shown.picture(), "chip struck")) == 2
    assert len(shapes(shown.picture(), "variable emptied")) == 1


def test_a_dead_end_without_inference_says_what_each_value_would_break():
    shown = frame(7, {"panel": "removals"}, example="late-failure")
    assert "SA has no legal value: red would break WA != SA" in str(shown.sentence())
    assert cells(shown.panel_table()) == ["SA red WA != SA", "SA green NT != SA", "SA blue SA != Q"]


def test_a_removal_names_the_one_constraint_of_a_pair_that_causes_it():
    shown = frame(1, {"panel": "removals"}, example="queens", size=4, inference="forward")
    assert cells(shown.panel_table())[:2] == ["Q2 1 Q1 != Q2", "Q2 2 abs(Q1 - Q2) != 1"]


def test_ac3_shows_its_queue_one_arc_at_a_time():
    shown = frame(3, example="chain", algorithm="ac3")
    assert cells(shown.panel_table()) == [
        "B → C B < C removes 4",
        "C → B B < C waiting",
        "A → B A < B just added",
    ]


def test_the_arcs_of_mac_are_the_steps_of_ac3():
    for step in range(1, 6):
        alone = frame(step, example="chain", algorithm="ac3")
        within = frame(0, {"part": step + 1}, example="chain", inference="mac")
        assert str(within.sentence()) == str(alone.sentence())
        assert within.step.domains == alone.step.domains
        assert str(within.part_note()) == f"arc {step} of 5"


def test_the_tree_has_every_assignment_and_the_panel_folds_finished_branches():
    shown = frame(10**6, example="queens", size=4, inference="forward")
    labels = [label.text for label in shapes(shown.tree(large=True), "word")]
    assert labels == ["Start", *shown.run.order()]
    folded = [label.text for label in shapes(shown.tree(), "word")]
    assert folded == ["Start", "Q1=1 +3", "Q1=2", "Q2=4", "Q3=1", "Q4=3"]


def test_a_frame_does_not_grow_with_the_search(client):
    address = "/csp/frame?example=queens&solutions=all&panel=tree&step="
    client.get("/api/csp?example=queens&solutions=all")
    assert len(client.get(f"{address}3900").data) < 2 * len(client.get(f"{address}30").data)


def test_a_panel_of_another_family_is_ignored(visit):
    for path, panel in (("/csp", "states"), ("/graph", "queue"), ("/queens", "tree")):
        page = visit(path, panel=panel, stage="chart" if path != "/queens" else "states")
        assert page["tab-code"].attributes["aria-pressed"] == "true"


def test_the_exported_table_has_a_column_for_each_variable(client):
    text = client.get("/csp/export?format=csv&example=chain&algorithm=ac3").data.decode("utf-8-sig")
    head, *rows = csv.reader(io.StringIO(text))
    assert (head, rows[-1][:4]) == (["Step", "A", "B", "C", "Outcome"], ["5", "12", "23", "34"])


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--inference forward", 0, "WA=red Q=red V=red NT=green SA=blue NSW=green T=red"),
        ("--example triangle", 1, "Proved impossible"),
        ("--example triangle --algorithm ac3", 0, "Only arc consistent"),
        ("--example triangle --algorithm min-conflicts --max-steps 99", 1, "cannot tell"),
    ],
)
def test_the_command_keeps_the_verdicts_apart(arguments, status, words):
    result = CliRunner().invoke(main, ["solve", "csp", *arguments.split()])
    assert result.exit_code == status and words in result.output


def test_the_command_and_the_api_give_the_same_steps(client):
    printed = CliRunner().invoke(main, ["steps", "csp", "--inference", "mac"]).output
    assert printed == client.get("/api/csp/steps?inference=mac").text
    assert json.loads(printed.splitlines()[2])["removed"][0] == {
        "variable": "NT",
        "values": ["red"],
        "constraint": "WA != NT",
    }


def test_queens_stay_a_board_with_more_constraints_but_not_with_fewer():
    text = solve("csp", example="queens", size=4).problem.text
    assert len(shapes(frame(2, text=f"{text}Q1 != 2").picture(), "queen")) == 1
    assert not shapes(frame(2, text=text.replace("Q1 != Q2", "")).picture(), "queen")


def test_a_small_problem_in_two_parts_is_not_spread_out():
    text = """Math Physics Chem Bio English History: Mon Tue Wed Thu Fri
        alldiff(Math, Physics, Chem)
        Bio != Chem
        English != History
        History == Tue or Bio == Thu"""
    diagram = frame(text=text).picture().values["diagram"]
    assert min(780 / diagram.width, 480 / diagram.height) * diagram.text_size >= 10


def test_present_and_exports_name_the_settings(visit, client):
    heading = "Backtracking, Inference: Forward checking"
    assert heading in visit("/csp", inference="forward", seed=5, present="on")["stage"].text
    assert f"{heading} · Step 0" in client.get("/csp/export?format=svg&inference=forward").text


def test_a_slide_of_many_variables_has_the_first_removals():
    table = frame(1, example="queens", size=20, inference="forward", max_steps=1).slide_table
    assert (len(table.rows), str(table.left_out)) == (14, "… and 24 more")
