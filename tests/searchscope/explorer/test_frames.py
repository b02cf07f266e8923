"""Every step, and every part of a step, as the page shows it."""

from itertools import cycle

import pytest

from solver.algorithms import ALGORITHMS

TANGLE = """S -> S 0
S -> A 4
S -> B 0.5
B -> A 0.5
A -- C 0
B -> D 1
C -> G 6
h(B) = 5
start = S
goal = G"""
PROBLEMS = {
    "graph": {"text": TANGLE},
    "puzzle": {"start": "123405786"},
    "river": {"couples": 2, "boat": 3},
}
LOOKS = [
    {"panel": "code"},
    {"panel": "tree", "stage": "tree"},
    {"panel": "heuristic"},
    {"panel": "heuristic", "stage": "heuristic"},
]


@pytest.fixture
def frames(visit):
    def along(axis, kind, looks=({},), **options):
        last = visit(f"/{kind}/frame", **options, **{axis: "end"})["moment"].attributes["data-at"]
        return [
            visit(f"/{kind}/frame", **options, **look, **{axis: at})
            for at, look in zip(range(int(last) + 1), cycle(looks))
        ]

    return along


def lit(page):
    return [element.text for element in page["detail"].inside if element.tag == "mark"]


def waiting(page):
    return [
        row.attributes["data-state"]
        for row in page["frontier"].inside
        if "data-state" in row.attributes
    ]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("kind", PROBLEMS)
def test_every_step_renders_with_each_panel(client, frames, kind, algorithm):
    # A small board, so that its audit is quick.
    options = {"start": "123045", "width": 3} if kind == "puzzle" else PROBLEMS[kind]
    options = {**options, "algorithm": algorithm, "max_steps": 25}
    result = client.get(f"/api/{kind}", query_string=options).json
    for look in LOOKS:
        pages = frames("step", kind, [look], **options)
        assert [page["position"].inside[0].text for page in pages] == [
            f"Step {step} of {result['steps']}" for step in range(result["steps"] + 1)
        ]
        concluded = [result["reason"] in page["status"].text for page in pages]
        assert concluded == [False] * result["steps"] + [True]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("kind", PROBLEMS)
def test_every_part_lights_one_line_and_says_what_it_did(frames, kind, algorithm):
    looks = [{}, {"stage": "tree"}]
    for page in frames("part", kind, looks, **PROBLEMS[kind], algorithm=algorithm, max_steps=12):
        assert len(lit(page)) == 1
        assert page["status"].text.strip()
        assert "{" not in page["status"].text


@pytest.mark.parametrize(
    "options",
    [
        *({"rules": preset} for preset in ("aima3", "pacman", "mit", "poole")),
        {"goal_test": "generate", "solutions": "all"},
        {"algorithm": "iddfs", "max_depth": 2, "goal_test": "generate"},
        {"algorithm": "idastar", "max_cost": 5},
        {"algorithm": "bidirectional", "max_cost": 5},
        {"algorithm": "bfs", "goal": "S"},
        {"algorithm": "bidirectional", "goal": "S"},
    ],
    ids=str,
)
def test_the_parts_of_a_step_end_where_the_step_does(frames, options):
    options = {"text": TANGLE, "max_steps": 10, **options}
    parts = frames(
        "part", "graph", [{"stage": "heuristic"}, {"stage": "tree"}, {}], panel="code", **options
    )
    assert all(len(lit(page)) == 1 for page in parts)
    last_parts = {page["position"].inside[0].text: page for page in parts}
    for part, step in zip(last_parts.values(), frames("step", "graph", **options), strict=True):
        assert waiting(part) == waiting(step)
        assert part["order"].text == step["order"].text


def test_an_expansion_opens_into_take_test_and_each_successor(frames):
    take, test, loop, first, second = frames("part", "graph", text=TANGLE)[1:6]
    assert lit(take)[0].startswith("take the node")
    assert lit(test) == ["if it is a goal: return its path"]
    assert lit(loop) == ["if reached before at this cost or less: skip it"]
    assert lit(first) == lit(second) == ["add it to the frontier"]
    assert [len(waiting(page)) for page in (take, test, loop, first, second)] == [0, 0, 0, 1, 2]


def test_a_node_that_is_only_taken_is_not_yet_counted_as_expanded(visit):
    page = visit("/graph/frame", part=1)
    assert "Nothing was expanded" in page["successors"].text
    assert "0 expanded" in page["controls"].text


def test_fine_steps_tell_of_a_meeting_as_whole_steps_do(frames):
    for axis in ("step", "part"):
        pages = frames(axis, "graph", algorithm="bidirectional")
        assert any("The two searches meet" in page["status"].text for page in pages), axis
        assert any("record that path" in line for page in pages for line in lit(page)), axis


@pytest.mark.parametrize(
    ("ties", "told"),
    [
        ("oldest", "tie with A because it was added earlier"),
        ("newest", "tie with A because it was added later"),
        ("alphabetical", "tie with B by alphabetical order"),
        ("low-h", "tie with B because its h is lower"),
    ],
)
def test_the_narration_says_how_a_tie_was_broken(visit, ties, told):
    text = "S -> B 1\nS -> A 2\nS -> C 1\nC -> G 1\nh(B) = 1\nh(C) = 1\nstart = S\ngoal = G"
    assert told in visit("/graph", text=text, ties=ties, step=2)["status"].text


def test_the_timeline_shows_each_rounds_bound(client, visit):
    bounds = client.get("/api/graph?algorithm=idastar").json["bounds"]
    [rounds] = visit("/graph", algorithm="idastar").having("aria-label", "Rounds and their bounds")
    shown = [int(each.text.strip("≤ ")) for each in rounds.inside if "≤" in each.text]
    assert len(shown) > 1
    assert shown == [bound for bound in bounds if bound in shown]


def test_too_large_a_space_is_shown_as_not_checked(visit):
    page = visit("/puzzle", start="1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15", panel="heuristic")
    assert "Not checked" in page["findings"].text
    assert "Admissible" not in page["findings"].text


def test_an_enlarged_plot_says_that_it_is_on_its_way(make_app):
    frame = make_app().test_client().get("/puzzle/frame?stage=heuristic&heuristic=zero").text
    assert "data-pending" in frame and "Current board" not in frame
