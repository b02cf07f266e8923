from urllib.parse import parse_qs, urlsplit

import pytest

SMALL = {"start": "123045", "width": 3}


def test_the_state_table_holds_what_breadth_first_search_stores(visit):
    detail = visit("/puzzle", algorithm="bfs", step=3, panel="states", row=6)["detail"]
    rows = [e.text.split()[0] for e in detail.inside if e.attributes.get("class") == "name"]
    assert rows == [
        *("152483760", "152480763", "152483706", "150482763"),
        *("152408763", "152403786", "152483076"),
    ]
    assert "6 → 2 → 0" in detail.text
    later = visit("/puzzle", algorithm="bfs", step=4, panel="states")["detail"]
    assert "Levels start at 0, 1, 3, 7." in later.text


def test_a_replay_follows_the_chosen_solution(client, visit):
    options = {"example": "junctions", "algorithm": "dfs", "solutions": "all"}
    path = client.get("/api/graph", query_string=options).json["solutions"][4]
    page = visit("/graph", **options, solution=5, move="end")
    assert f"Move {len(path) - 1} of {len(path) - 1}" in page["position"].text


@pytest.mark.parametrize("moves", [0, 7, 21])
def test_shuffle_deals_an_exact_difficulty(client, moves):
    dealt = client.get("/puzzle/shuffle", query_string={**SMALL, "shuffle": moves})
    [start] = parse_qs(urlsplit(dealt.location).query)["start"]
    assert client.get(f"/api/puzzle?start={start}&width=3").json["cost"] == moves


def test_shuffle_says_when_no_board_is_that_hard(client):
    refused = client.get("/puzzle/shuffle", query_string={**SMALL, "shuffle": 22})
    assert refused.status_code == 400
    assert "The hardest is 21 moves" in refused.text


def test_the_map_is_served_as_json(client):
    assert client.get("/api/river/map?symmetry=off").json["shortest_solutions"] == 486
    refused = client.get("/api/puzzle/map?start=" + ",".join(map(str, range(16))))
    assert (refused.status_code, refused.json["option"]) == (400, "start")


def test_a_hint_says_when_a_board_cannot_be_solved(visit):
    status = visit("/puzzle/play", start="213450", width=3, hint="on")["status"]
    assert "parity (odd or even) is wrong" in status.text
