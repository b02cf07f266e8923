import json
from html import unescape
from urllib.parse import parse_qs

import pytest

from solver.formats.typed import read_typed

PLACES = "pos(S) = 100 100\npos(A) = 300 300\npos(G) = 500 100\n"
TEXT = (
    "# Lecture 3\nS: G A  # dear first\n\nG <- A 2\nstart = S\ngoal = G # home\nh(a) = 1\n" + PLACES
)


def change(client, text=TEXT, **fields):
    return client.post("/graph/edit", data={"text": text, **fields}).json


def opened(client, **query):
    html = client.get("/graph/edit", query_string=query).text
    return json.loads(unescape(html.split('data-draft="')[1].split('"')[0]))


@pytest.mark.parametrize(
    ("fields", "before", "after"),
    [
        (
            {"action": "cost", "edge": 0, "value": "2,5"},
            "S: G A  # dear first",
            "S -> G 2.5  # dear first\nS -> A 1",
        ),
        ({"action": "two-way", "edge": 2}, "G <- A 2", "A -- G 2"),
        ({"action": "reverse", "edge": 2}, "G <- A 2", "G -> A 2"),
        ({"action": "delete", "edge": 0}, "S: G A", "S -> A 1"),
        ({"action": "connect", "node": "A", "value": "s"}, "G <- A 2", "G <- A 2\nA -> S 1"),
        ({"action": "connect", "node": "S", "value": "A"}, "", ""),
        ({"action": "start", "node": "A"}, "start = S", "start = A"),
        ({"action": "goal", "node": "A"}, "goal = G", "goal = G A"),
        ({"action": "goal", "node": "G"}, "goal = G ", ""),
        ({"action": "estimate", "node": "A"}, "h(a) = 1\n", ""),
        ({"action": "move", "node": "A", "x": 10.4, "y": 30}, "300 300", "10 450"),
    ],
)
def test_a_gesture_changes_only_its_own_statement(client, fields, before, after):
    assert change(client, **fields)["text"] == TEXT.replace(before, after)


def test_a_name_is_changed_everywhere_and_stays_text(client):
    draft = change(client, action="rename", node="A", value='<b> "#1"')
    graph = read_typed(draft["text"])
    assert [edge[:2] for edge in graph.edges] == [("S", "G"), ("S", '<b> "#1"'), ('<b> "#1"', "G")]
    assert list(graph.estimates) == ['<b> "#1"']
    assert "<b>" not in draft["picture"]


def test_deleting_a_node_keeps_its_neighbours_and_the_comments(client):
    draft = change(
        client, "S -> A # ferry\nstart = S\npos(S) = 1 1\npos(A) = 5 5", action="delete", node="S"
    )
    assert draft["text"] == "# ferry\nA:\npos(A) = 5 5\n"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"action": "rename", "node": "A", "value": "G"}, "already a node"),
        ({"action": "rename", "node": "A", "value": " "}, "A name must be"),
        ({"action": "cost", "edge": 0, "value": "-1"}, "negative"),
        ({"action": "cost", "edge": 3, "value": "1"}, "Select a node or an edge"),
        ({"action": "goal"}, "Select a node or an edge"),
    ],
)
def test_a_bad_gesture_is_refused_with_its_cause(client, fields, cause):
    assert cause in change(client, **fields)["error"]


def test_a_typed_node_is_placed_without_moving_the_others(client):
    draft = change(client, TEXT + "A -> X")
    assert draft["text"] == TEXT + "A -> X"
    searched = read_typed(parse_qs(draft["query"])["text"][0])
    assert searched.placed
    assert searched.positions["A"] == (300, 300)


def test_it_opens_the_graph_on_screen_with_its_choices(client):
    draft = opened(
        client, example="romania", goal="iasi", estimates="Arad=5", algorithm="ucs", step=3
    )
    graph = read_typed(draft["text"])
    assert (graph.start, graph.goals, graph.estimates["Arad"]) == ("Arad", ["Iasi"], 5)
    assert str(graph.estimates["Bucharest"]) == "193.31"  # The straight line, as on screen.
    assert graph.positions["Arad"] == (91, 492)
    assert "algorithm=ucs" in draft["search"]


def test_a_large_graph_is_refused(client):
    text = "\n".join(f"{n} -> {n + 1}" for n in range(100))
    assert (
        "too large to edit by hand" in client.get("/graph/edit", query_string={"text": text}).text
    )
    assert "it has 101 and 100" in change(client, text)["mistake"]
