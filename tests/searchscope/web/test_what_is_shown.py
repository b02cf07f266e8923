"""A page runs what it shows, and shows what it runs."""

import io
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from solver import InputError, solve

FIFTEEN = "14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3"
IN_ORDER = ",".join(map(str, range(16)))


def heading(page, side):
    [shown] = [e for e in page[f"{side}-side"].inside if e.attributes.get("class") == "differences"]
    return shown.text


@pytest.mark.parametrize(
    ("first", "second", "alone"),
    [
        ({"estimates": "Pitesti=200"}, {"estimates": "(default)"}, {}),
        ({"estimates": "Pitesti=900"}, {"goal": "Craiova"}, {"goal": "Craiova"}),
        ({"rules": "mit", "algorithm": "dfs"}, {"rules": "(default)"}, {"algorithm": "dfs"}),
        ({"successors": "reversed"}, {"rules": "aima4", "algorithm": "dfs"}, {"algorithm": "dfs"}),
        ({"max_steps": 2}, {"max_steps": "(default)"}, {}),
    ],
    ids=str,
)
def test_the_second_run_can_do_without_the_firsts_options(client, visit, first, second, alone):
    page = visit("/graph/compare", step="end", **first, **{f"vs_{n}": v for n, v in second.items()})
    result = client.get("/api/graph", query_string=alone).json
    assert result["reason"] in page["b-side"].text
    assert f"{result['expanded']} expanded" in page["b-side"].text


@pytest.mark.parametrize(
    ("query", "a", "b"),
    [
        ({"vs_algorithm": "greedy", "vs_heuristic": "zero"}, "Given", "Heuristic: Zero"),
        ({"vs_algorithm": "ucs", "vs_ties": "newest"}, "Ties: Lower h", "Ties: Newest first"),
        ({"vs_algorithm": "bfs", "vs_goal": "Iasi"}, "To: Bucharest", "To: Iasi"),
        ({"estimates": "Pitesti=200", "vs_estimates": "(default)"}, "Pitesti=200", "Edited h: –"),
    ],
)
def test_a_comparison_names_every_difference(visit, query, a, b):
    page = visit("/graph/compare", **query)
    assert (a in heading(page, "a"), b in heading(page, "b")) == (True, True)


def test_an_algorithms_own_habits_are_no_difference_and_there_is_a_legend(visit):
    page = visit("/graph/compare", algorithm="bfs", vs_algorithm="dfs")
    assert heading(page, "a") == heading(page, "b") == ""
    assert "not reached" in page["deck"].text


def link(page, text):
    [found] = [e for e in page.elements if e.tag == "a" and e.text == text]
    return dict(parse_qsl(urlsplit(found.attributes["href"]).query))


def test_the_menus_keep_run_b_and_the_course(visit):
    page = visit("/graph/compare", rules="mit", solutions="2", vs_algorithm="greedy")
    assert link(page, "Compare")["vs_algorithm"] == "greedy"
    assert link(page, "Puzzle") == {"rules": "mit"}


def test_each_rule_that_is_not_the_default_is_a_chip(visit):
    page = visit("/graph", solutions="all", ties="low-h", successors="reversed")
    chips = {e.attributes["data-run"]: e.text for e in page.having("class", "rule-chip")}
    assert chips == {"successors=": "Successor order: Reversed ×", "solutions=": "Solutions: all ×"}


@pytest.mark.parametrize(
    ("address", "changed", "kept"),
    [
        (f"/puzzle?start=867254301&goal={IN_ORDER}&width=4", "start", {"start"}),
        ("/puzzle?start=867254301&goal=012345678", "start", {"start", "goal"}),
        (f"/puzzle?start=8672&goal={IN_ORDER}", "start", {"start", "goal"}),
        (f"/puzzle?start=867254301&goal={IN_ORDER}", "goal", {"start", "goal"}),
        ("/puzzle/compare?start=1230&vs_goal=012345678", "start", {"start"}),
        (
            "/puzzle/compare?start=123405&width=2&vs_start=152483760",
            "vs_start",
            {"start", "width", "vs_start", "vs_width"},
        ),
        ("/knight?size=5&start=h8", "size", {"size"}),
    ],
)
def test_only_a_leftover_that_no_longer_fits_is_dropped(client, address, changed, kept):
    headers = {"HX-Request": "true", "Searchscope-Changed": changed}
    assert set(client.get(address, headers=headers, follow_redirects=True).request.args) == kept


def test_shuffle_leaves_no_width_behind(client):
    dealt = client.get("/puzzle/shuffle?start=123/450", follow_redirects=True)
    assert re.fullmatch(r"\d{3}/\d{3}", dealt.request.args["start"])
    assert "width" not in dealt.request.args


@pytest.mark.parametrize(
    ("algorithm", "rule"), [("ucs", "Oldest first"), ("astar", "Lower h first")]
)
def test_predict_states_the_tie_rule_that_it_judges_by(visit, algorithm, rule):
    assert f"Ties: {rule}" in visit("/graph/predict", algorithm=algorithm)["choices"].text


def test_predict_never_calls_a_number_less_than_itself(visit):
    query = {"heuristic": "euclidean", "step": 5}
    choices = [
        e for e in visit("/grid/predict", **query)["choices"].inside if "data-go" in e.attributes
    ]
    compared = []
    for pick in (choice.attributes["data-go"].removeprefix("picks=") for choice in choices):
        told = visit("/grid/predict", picks=pick, **query)["status"].text
        compared += re.findall(r"= ([\d.]+), but .* = ([\d.]+), which is less", told)
    assert any(yours.startswith("9.48") for yours, _ in compared)
    assert all(float(yours) > float(right) for yours, right in compared)


def test_the_beginning_of_an_order_is_tried_under_other_rules(client):
    theirs = solve("grid", ties="newest").order()
    assert len(theirs) > 14 and theirs[:14] != solve("grid").order()[:14]
    reply = client.get("/api/grid/check", query_string={"answer": " ".join(theirs[:14])}).json
    assert ({"ties": "newest"} in reply["matches"], reply["partial"]) == (True, True)


def test_a_right_beginning_is_not_said_to_be_wrong_under_every_rule(visit):
    told = visit("/grid/check", answer=" ".join(solve("grid").order()[:3]))["status"].text
    assert "goes on to" in told and "stays wrong" not in told


def test_an_abridged_run_ends_with_the_counts_of_the_whole(client, visit):
    options = {
        "start": "10,11,9,8/7,6,5,4/3,2,1,0",
        "algorithm": "idastar",
        "heuristic": "patterns",
    }
    result = client.get("/api/puzzle", query_string=options).json
    assert result["expanded"] > result["recorded_steps"]
    controls = visit("/puzzle", step="end", **options)["controls"]
    assert f"{result['expanded']:,} expanded" in controls.text


def test_a_large_board_that_meets_a_limit_points_to_patterns(visit):
    page = visit("/puzzle", start=FIFTEEN, goal=IN_ORDER, max_steps=50, step="end")
    assert "IDA* with pattern databases" in page["status"].text
    assert "algorithm=idastar&heuristic=patterns" in page["replay"].attributes["data-run"]
    assert "pattern" not in visit("/puzzle", max_steps=2, step="end")["status"].text


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"goal": "366"}, "The graph has no node “366”."),
        ({"text": "Harbour -> Mill", "start": "Depot"}, "The graph has no node “Depot”."),
        ({"goal": "zerin"}, "The graph has no node “zerin”. Did you mean “Zerind”?"),
        ({"banana": 1}, "There is no option “banana”."),
    ],
)
def test_only_a_like_name_is_suggested(options, told):
    with pytest.raises(InputError) as refusal:
        solve("graph", **options)
    assert str(refusal.value) == told


def test_the_grids_key_lists_the_whole_frontier_and_numbers_the_rows(visit):
    page = visit("/grid/worksheet", key="on")
    last = [e for e in page.elements if e.tag == "td"][-1]
    waiting = list(solve("grid", max_steps=14).steps())[-1]["frontier_size"]
    assert last.text.count("(") == waiting > 12
    [ruler] = page.having("class", "ruler")
    assert [int(number.text) for number in ruler.inside] == [*range(12), *range(7)]


def reopened(client, text, name):
    url = client.post("/api/upload", data={"file": (io.BytesIO(text.encode()), name)}).json["url"]
    return client.get(f"/api{url}").json


def same_search(one, other):
    return all(one[field] == other[field] for field in ("order", "path", "cost", "guaranteed"))


STREETS = "".join(f"n{n} -- n{(n + 1) % 150} 200\npos(n{n}) = {n} {n % 7}\n" for n in range(150))


@pytest.mark.parametrize("suffix", ["txt", "dot", "json"])
@pytest.mark.parametrize(
    "options",
    [
        {"goal": "Craiova"},
        {"heuristic": "zero", "start": "Iasi"},
        {"estimates": "Pitesti=200.125; Sibiu=0"},
        {"example": "reopening", "directed": "off"},
        {"text": STREETS, "start": "n40", "goal": "n70"},
    ],
    ids=lambda options: "-".join(options),
)
def test_a_saved_graph_searches_the_same(client, options, suffix):
    saved = client.get(f"/graph/graph.{suffix}", query_string=options).text
    on_screen = client.get("/api/graph", query_string=options).json
    assert same_search(reopened(client, saved, f"graph.{suffix}"), on_screen)


@pytest.mark.parametrize("more", [{}, {"start": "A"}, {"directed": "off"}, {"estimates": "A=0"}])
def test_saved_text_keeps_its_comments(client, more):
    text = "# Week 3\nS -> A 1  # ferry\nA -> G 1\nh(A) = 1  # a guess\nstart = S  # home\ngoal = G"
    saved = client.post("/graph/graph.txt", data={"text": text, **more}).text
    assert re.findall("#.*", saved) == re.findall("#.*", text)


@pytest.mark.parametrize(
    "ends", [{"start": "5,3"}, {"goal": "6,2"}, {"start": "0,0", "goal": "0,0"}]
)
def test_a_saved_grid_keeps_an_end_that_no_letter_can_mark(client, tmp_path, ends):
    options = {"example": "swamp", **ends}
    saved = client.get("/grid/text", query_string=options).text
    (file := tmp_path / "grid.txt").write_text(saved)
    on_screen = client.get("/api/grid", query_string=options).json
    assert same_search(reopened(client, saved, "grid.txt"), on_screen)
    assert same_search(solve("grid", file=file).result(), on_screen)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("graph", {"start": "Lugoj", "goal": "Iasi", "estimates": "Arad=1"}),
        ("grid", {"text": "S..\n.9.\n..G", "start": "1,1"}),
        ("grid", {"example": "maze", "size": 101}),
    ],
)
def test_the_text_box_holds_the_problem_as_it_is_searched(client, visit, kind, options):
    text = visit(f"/{kind}", **options)["option-text"].text
    again, on_screen = (
        client.get(f"/api/{kind}", query_string=each).json for each in ({"text": text}, options)
    )
    assert same_search(again, on_screen)
