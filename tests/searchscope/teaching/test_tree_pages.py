"""Check my answer, and the worksheets of game trees."""

import io
import re
from itertools import pairwise

import pytest

from searchscope.teaching.tree_sheets import generated_sheet
from solver.games.teaching.worksheets import BY_HAND, FEWEST_PRUNED, Recipe


def links(page):
    return {e.text.strip(): e.attributes["href"] for e in page.elements if e.tag == "a"}


def test_the_menus_lead_to_each_page(visit):
    menus = links(visit("/game", example="tie"))
    assert menus["Check my answer"] == "/game/check?example=tie"
    assert menus["Worksheet"] == "/game/worksheet?example=tie"
    assert menus["Class sets and marking"] == "/worksheets/games"
    assert links(visit("/worksheets", seed=1))["Game trees"] == "/worksheets/games"


def test_the_blank_page_gives_nothing_away(visit):
    page = visit("/game/check")
    assert not page.having("class", "cut") and "≤" not in page["picture"].text


def test_a_wrong_answer_links_to_its_step_and_to_the_rule(visit, client):
    page = visit("/game/check", example="tie", values="A=5", pruned="I")
    assert "H is pruned" in page["status"].text
    assert links(page)["Open step 8 in the explorer"] == "/game?example=tie&step=8"
    assert "<b>Correct.</b>" in client.get(links(page)["Pruning: Not on a tie"]).text


def test_an_unreadable_answer_stays_in_its_box_as_text(visit):
    page = visit("/game/check", 400, values="A=3", pruned="<i>Q</i>")
    assert page["pruned"].attributes["value"] == "<i>Q</i>" and "A=3" in page["values"].text
    assert [each.attributes["id"] for each in page.having("aria-invalid", "true")] == ["pruned"]
    assert not page["error-answer"].inside


@pytest.mark.parametrize("tool", ["check", "worksheet"])
def test_only_a_tree_that_is_searched_by_hand_is_served(visit, client, tool):
    assert "plays at random" in visit(f"/game/{tool}", 400, algorithm="mcts")["main"].text
    assert client.get(f"/tictactoe/{tool}").status_code == 404


def test_the_api_checks_a_small_tree_and_a_large_one(client):
    small = client.get("/api/game/check?pruned=none").json
    assert small["matches"][0]["options"] == {"algorithm": "minimax"} and small["values"] is None
    assert client.get("/api/game/check?depth=9&values=77").json["first_difference"] == "A"
    assert client.get("/api/game/check").status_code == 400
    assert client.get("/api/tictactoe/check?values=0").status_code == 400


def test_students_get_neither_the_seed_nor_the_answers(client):
    sheets = client.post("/worksheets/games/sheets", data={"seed": "plum", "versions": 3}).text
    papers = re.findall(r"<article.*?</article>", sheets, re.DOTALL)
    assert len(set(papers)) == 3 and "plum" not in sheets
    for paper in papers:
        assert paper.count("<dd></dd>") == paper.count("<dd>") == 17
        assert 'class="cut"' not in paper and "a tie prunes" in paper


def test_the_key_has_the_worked_tree_under_the_courses_rule(client):
    key = client.get("/worksheets/games/key?seed=1&branching=3&depth=2&rules=pacman").text
    assert "<dd>≤ 6</dd>" in key and "<dd>I, J</dd>" in key and key.count('class="cut"') == 2
    assert "a tie does not prune" in key and "seed=1" in key


def test_the_tree_on_screen_is_a_sheet_if_it_fits(visit, client):
    assert "<dd>I, J</dd>" in client.get("/game/worksheet?key=on").text
    assert "equal probability" in client.get("/game/worksheet?algorithm=expectimax").text
    assert "too large to print" in visit("/game/worksheet", 400, depth=6)["main"].text


@pytest.mark.parametrize("algorithm", BY_HAND)
@pytest.mark.parametrize(("branching", "depth"), FEWEST_PRUNED)
def test_every_shape_prints_at_eight_points_with_no_overlap(algorithm, branching, depth):
    recipe = Recipe.of({"seed": 1, "algorithm": algorithm, "branching": branching, "depth": depth})
    drawing = generated_sheet(recipe, 1).worked.values["drawing"]
    assert drawing.text_size * 527 / drawing.width >= 8  # The page's text is 527 points wide.
    for a, b in pairwise(drawing.spots):
        assert a.y != b.y or b.x - a.x > (a.face.width + b.face.width) / 2


def test_a_class_is_marked(client):
    file = io.BytesIO(b"student,version,pruned\n<b>Al</b>,1,I J")
    sent = {"seed": 1, "branching": 3, "depth": 2, "file": (file, "class.csv")}
    page = client.post("/worksheets/games/marks", data=sent).text
    assert "&lt;b&gt;Al" in page and "equals α or β makes no cut" in page
