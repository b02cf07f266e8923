"""Check my table, and the worksheets of constraint problems."""

import io
import json
import re

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from tests.searchscope.teaching.test_tree_pages import links

TRAP = {"text": "A: 1 3\nB C: 1 2\nalldiff(A, B, C)", "inference": "forward"}


def test_the_menus_lead_to_each_page(visit):
    menus = links(visit("/csp", example="chain"))
    assert menus["Check my table"] == "/csp/check?example=chain"
    assert menus["Worksheet"] == "/csp/worksheet?example=chain"
    assert menus["Class sets and marking"] == "/worksheets/constraints"
    assert links(visit("/worksheets", seed=1))["Constraints"] == "/worksheets/constraints"
    assert links(visit("/queens"))["Class sets and marking"] == "/worksheets"


def test_the_blank_grid_does_not_tell_how_long_the_search_is(visit):
    assert len(visit("/csp/check", **TRAP).having("name", "row12")) == 4
    assert not visit("/csp/check", rows=3, **TRAP).having("name", "row4")


def test_the_boxes_become_one_option(client):
    sent = client.get("/csp/check?example=chain&row1=A=1&row1=&row1=2/3&row1=&row2=&row2=&rows=2")
    assert sent.location == "/csp/check?example=chain&rows=2&table=A%3D1%7C%7C2%2C3%7C"


def test_a_wrong_cell_is_marked_and_links_to_its_step_and_to_the_rule(visit, client):
    page = visit("/csp/check", table="A=1|1|2|- / A=3|3|12|12", rows=2, **TRAP)
    assert [each.attributes["id"] for each in page.having("aria-invalid", "true")] == ["box-1-3"]
    assert links(page)["Open step 1 in the explorer"].endswith("step=1")
    assert "<b>Correct.</b>" in client.get(links(page)["Inference: Arc consistency"]).text


def test_what_cannot_be_read_is_kept_as_text(visit):
    page = visit("/csp/check", 400, table="A=1|1|<b>2|2", **TRAP)
    assert page["box-1-2"].attributes["value"] == "<b>2" and not page["error-answer"].inside
    assert page["box-1-2"].attributes["aria-describedby"] == "error-answer"
    assert "A=1|<b>" in visit("/csp/check", 400, table="A=1|<b>", **TRAP)["answer-form"].text


@pytest.mark.parametrize("tool", ["check", "worksheet"])
def test_min_conflicts_has_no_table(visit, tool):
    assert "moves at random" in visit(f"/csp/{tool}", 400, algorithm="min-conflicts")["main"].text


def test_the_api_checks_a_small_problem_and_a_large_one(client):
    assert client.get("/api/csp/check?table=WA=red&rows=1").json["correct"]
    large = client.get("/api/csp/check?example=send-more&inference=mac&table=M=2").json
    assert large["first_difference"] == {"row": 1, "variable": None}
    assert client.get("/api/csp/check").status_code == 400


@pytest.mark.parametrize(("table", "status"), [("12|23|34", 0), ("123|23|34", 1), ("9|9|9", 2)])
def test_the_command_gives_what_the_api_gives(client, table, status):
    options = {"example": "chain", "algorithm": "ac3", "table": table}
    flags = [f"--{name}={value}" for name, value in options.items()]
    result = CliRunner().invoke(main, ["check", "csp", *flags, "--json"])
    assert result.exit_code == status
    assert json.loads(result.stdout) == client.get("/api/csp/check", query_string=options).json


def test_the_command_names_the_rule():
    table = "WA=R, NT: GB, SA: GB / NT=G, Q: RB, SA: B"
    result = CliRunner().invoke(main, ["check", "csp", "--inference=forward", "--table", table])
    assert "Row 2 has your first mistake" in result.stdout and "--variables mrv" in result.stdout


def test_the_key_has_the_table_and_the_sheet_does_not(client):
    sheet = client.get("/csp/worksheet", query_string=TRAP).text
    key = client.get("/csp/worksheet", query_string={**TRAP, "key": "on"}).text
    assert "alldiff(A, B, C)</li>" in sheet and sheet.count('"to-fill"') == 12
    for answer in ("<td>B = 2</td>", "<td>∅</td>", "A=3, B=1, C=2"):
        assert answer in key and answer not in sheet


def test_a_long_search_is_cut_short_and_a_wide_problem_is_refused(visit):
    key = visit("/csp/worksheet", example="queens", rows=4, key="on")
    assert len(key.having("class", "to-fill")) == 4 and "None within these rows" in key["main"].text
    assert "too large" in visit("/csp/worksheet", 400, example="queens", size=13)["main"].text


def test_students_get_neither_the_seed_nor_the_answers(client):
    sent = {"seed": "plum", "versions": 3}
    sheets = client.post("/worksheets/constraints/sheets", data=sent).text
    papers = re.findall(r"<article.*?</article>", sheets, re.DOTALL)
    assert len(set(papers)) == 3 and "plum" not in sheets
    assert {paper.count("<td></td>") for paper in papers} == {1 + 10 * 6}


def test_a_class_is_marked_on_the_page_and_by_the_command(client, tmp_path):
    (file := tmp_path / "class.csv").write_text("student,version,order\n<b>Al</b>,1,B=1")
    sent = {"seed": 1, "file": (io.BytesIO(file.read_bytes()), "class.csv")}
    page = client.post("/worksheets/constraints/marks", data=sent).text
    assert "&lt;b&gt;Al" in page and "Assignment 1 is wrong" in page
    result = CliRunner().invoke(
        main, ["check", "class", str(file), "--family=constraints", "--seed=1"]
    )
    assert result.exit_code == 1 and "Assignment 1 is wrong" in result.stdout


@pytest.mark.parametrize("tool", ["worksheet", "predict"])
def test_a_constraint_that_is_added_to_the_queens_is_stated(visit, tool):
    text = visit("/csp", example="queens", size=4)["option-text"].text + "Q4 > Q1 + 1"
    page = visit(f"/csp/{tool}", text=text, inference="forward")
    stated = " ".join(page["main"].text.replace(page["options"].text, "").split())
    assert "Q4 > Q1 + 1" in stated and "Q1 != Q2" not in stated


@pytest.mark.parametrize("tool", ["worksheet", "check"])
def test_the_picture_does_not_give_the_first_row_away(visit, tool):
    page = visit(f"/csp/{tool}", text="A B: 1..3\nA > 2\nA != B")
    assert len(page.having("class", "chip paint-plain")) == 6


@pytest.mark.parametrize(
    ("kind", "options", "kept"),
    [
        ("csp", {"variables": "mrv"}, {"variables": "mrv", "inference": "none"}),
        ("csp", {"algorithm": "ac3"}, {"algorithm": "ac3"}),
        ("game", {"prune": "strict"}, {"prune": "strict"}),
        ("graph", {"rules": "mit", "repeats": "closed"}, {"rules": "mit", "repeats": "closed"}),
    ],
)
def test_a_class_set_starts_from_the_rules_of_the_worksheet(visit, client, kind, options, kept):
    found = links(visit(f"/{kind}/worksheet", **options))
    [address] = [found[text] for text in found if text.startswith("Make a different")]
    page = client.get(address, follow_redirects=True)
    assert page.status_code == 200 and page.request.args["seed"]
    assert kept.items() <= page.request.args.to_dict().items()


def test_a_table_in_the_short_forms_of_the_key_is_right(client):
    days = {"text": "A B: Monday Tuesday Thursday\nA != B", "inference": "forward"}
    key = client.get("/csp/worksheet", query_string={**days, "key": "on"}).text
    assert "Tu = Tuesday" in key and "<td>Tu Th</td>" in key
    answer = {**days, "table": "A=Mo|Mo|Tu Th / B=Tu|Mo|Tu"}
    assert client.get("/api/csp/check", query_string=answer).json["correct"]
