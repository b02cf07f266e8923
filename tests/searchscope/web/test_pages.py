from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pytest

from solver import solve
from solver.family import all_problems
from solver.problems import PROBLEMS

SMALL_RUNS = {
    "reopening": ("graph", {"example": "reopening"}),
    "junctions": ("graph", {"example": "junctions"}),
    "tangle": ("graph", {"text": "S->S\nS->A 5\nS->A .5\nA--S 0\nA->G\nZ:\nstart=S\ngoal=G Z"}),
    "one node": ("graph", {"text": "S:\nstart = S\ngoal = S"}),
    "over cost": ("graph", {"example": "detour", "max_cost": 2}),
    "depth limit": ("graph", {"example": "detour", "max_depth": 1}),
    "no steps": ("graph", {"max_steps": 0}),
    "board": ("puzzle", {"start": "123405786", "max_steps": 8}),
    "oblong board": ("puzzle", {"start": "123/045", "max_steps": 4}),
    "solved board": ("puzzle", {"start": "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0"}),
    "unsolvable": ("puzzle", {"start": "123456870"}),
    "river": ("river", {"couples": 2}),
    "named river": ("river", {"couples": 2, "boat": 3, "symmetry": "off"}),
    "impossible river": ("river", {"boat": 1}),
    "crowded river": ("river", {"couples": 1000, "boat": 4, "max_steps": 2}),
}
HOSTILE = ["<script>alert(1)</script>", "'><img src=x onerror=alert(1)>", 'x" onclick="y']
AWKWARD = ["{0}{{7*7}}%s", "a**b**c", "&amp;", "<b>x</b>", "\\N\\", "東京"]


def quote(name):
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def assert_sound(shown):
    """Morphing needs unique ids, and the security policy forbids inline code and style."""
    ids = Counter(e.attributes["id"] for e in shown.elements if "id" in e.attributes)
    assert [name for name, count in ids.items() if count > 1] == []
    for element in shown.elements:
        assert not [name for name in element.attributes if name.startswith(("on", "style"))]
        if element.tag == "script":
            assert element.attributes["src"].startswith("/static/")
        assert not {"nan", "inf", "None"} & set(element.attributes.values())


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy", "astar"])
@pytest.mark.parametrize(("kind", "options"), SMALL_RUNS.values(), ids=SMALL_RUNS)
def test_every_frame_renders(client, visit, kind, options, algorithm):
    options = {**options, "algorithm": algorithm}
    result = client.get(f"/api/{kind}", query_string=options).json
    steps, moves = result["steps"], len(result["actions"])
    for axis, count, last in (("step", steps + 1, steps), ("move", len(result["path"]), moves)):
        for at in range(count):
            # The large tree is the small one with more room, so the two ends are enough for it.
            for look in [{"panel": "tree"}, {"stage": "tree"}][: 1 + (at in (0, last))]:
                frame = visit(f"/{kind}/frame", **options, **look, **{axis: at})
                assert_sound(frame)
                assert f"{axis.title()} {at} of {last}" in frame["position"].text
                assert frame["status"].text.strip()
                concluded = (axis, at) == ("step", steps)
                assert (result["reason"] in frame["status"].text) == concluded


def test_every_example_on_the_home_page_opens(visit):
    home = visit("/")
    assert_sound(home)
    links = [urlsplit(e.attributes["href"]) for e in home.having("class", "card") if e.tag == "a"]
    assert len(links) == sum(len(problem.examples) for problem in all_problems().values())
    for link in links:
        opened = visit(link.path, **parse_qs(link.query))
        assert_sound(opened)
        assert "Step 0 of" in opened["position"].text


@pytest.mark.parametrize("kind", PROBLEMS)
def test_the_controls_have_their_promised_names(visit, kind):
    shown = visit(f"/{kind}")
    for name in ("First", "Back", "Next", "Last", "Step", "Frontier", "Expansion order"):
        assert shown.having("aria-label", name), name
    assert shown["status"].attributes["role"] == "status"


def test_the_frontier_and_the_order_match_the_textbook(visit):
    shown = visit("/graph", example="romania", step=2)
    [frontier] = shown.having("aria-label", "Frontier")
    [order] = shown.having("aria-label", "Expansion order")
    rows = [[cell.text for cell in row.inside] for row in frontier.inside if row.tag == "tr"]
    assert [(row[0], row[-1]) for row in rows[1:4]] == [
        ("Rimnicu Vilcea", "413"),
        ("Fagaras", "415"),
        ("Timisoara", "447"),
    ]
    assert order.text.split() == ["Arad", "Sibiu"]


def test_a_stale_entry_is_struck_out(visit):
    shown = visit("/graph", example="detour", algorithm="ucs", step=2)
    assert [e.text for e in shown["frontier"].inside if e.tag == "s"] == ["1"]


@pytest.mark.parametrize("step", ["end", 999])
def test_a_step_beyond_the_end_shows_the_last(visit, step):
    assert "Step 6 of 6" in visit("/graph", step=step)["position"].text


@pytest.mark.parametrize("name", HOSTILE + AWKWARD)
def test_a_node_name_stays_text(visit, name):
    text = f"S -> {quote(name)}\n{quote(name)} -> G\nstart = S\ngoal = G"
    for view in ({"step": 2}, {"step": 2, "panel": "tree", "stage": "tree"}, {"move": 1}):
        shown = visit("/graph", text=text, **view)
        assert_sound(shown)
        assert not shown.having("src", "x")
        assert name[:20] in shown["status"].text
    refused = visit("/graph", 400, text=text + f"\nh({quote(name + '?')}) = 1")
    assert_sound(refused)
    assert name in refused["error-text"].text


@pytest.mark.parametrize(
    ("kind", "option", "typed", "words"),
    [
        ("puzzle", "start", "1 1 2 3 4 5 6 7 8", "more than once"),
        ("puzzle", "goal", '"><b>', "not a tile"),
        ("river", "couples", "many", "whole number"),
        ("river", "max_steps", "-1", "from 0"),
        ("graph", "text", "S -> A\nA -> </textarea> x", "Line 2"),
        ("graph", "goal", "Bukarest", "Bucharest"),
        ("graph", "algorithm", "magic", "astar"),
    ],
)
@pytest.mark.parametrize(("headers", "status"), [({}, 400), ({"HX-Request": "true"}, 200)])
def test_a_mistake_is_shown_beside_what_was_typed(
    visit, kind, option, typed, words, headers, status
):
    shown = visit(f"/{kind}", status, headers, **{option: typed})
    field = shown[f"option-{option}"]
    assert words in shown[field.attributes["aria-describedby"]].text
    assert typed in field.attributes.get("value", field.text)


@pytest.mark.parametrize(
    ("query", "words"), [({"stpe": 1}, "Did you mean step"), ({"step": "x"}, "whole number")]
)
def test_a_mistake_without_a_field_is_still_explained(visit, query, words):
    alerts = visit("/graph", 400, **query).having("role", "alert")
    assert any(words in alert.text for alert in alerts)


@pytest.mark.parametrize("query", ["", "start=123/405", "start=junk", "goal=123456870"])
def test_a_shuffled_board_is_solvable(client, query):
    link = urlsplit(client.get(f"/puzzle/shuffle?{query}").location)
    options = {name: value for name, [value] in parse_qs(link.query).items()}
    assert solve("puzzle", **options).result()["cost"] > 0


@pytest.mark.parametrize("path", ["/", "/graph", "/graph?step=x", "/api/river", "/nowhere"])
def test_every_response_forbids_inline_script(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_server_has_everything_that_the_page_loads(client, visit):
    loaders = [e for e in visit("/graph").elements if e.tag in ("script", "link")]
    assert loaders
    for element in loaders:
        address = element.attributes.get("src") or element.attributes["href"]
        assert address.startswith("/static/")
        with client.get(address) as response:
            assert response.status_code == 200, address
