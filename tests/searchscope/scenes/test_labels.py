"""What the pictures and their legends say."""

import pytest

from solver.text.messages import excerpt


def legend_of(page):
    spans = [each for each in page["legend"].inside if each.tag == "span"]
    return ", ".join(" ".join(span.text.split()) for span in spans)


def node_text(page, name):
    [node] = (each for each in page["picture"].inside if each.attributes.get("data-state") == name)
    return " ".join(node.text.split())


def test_a_node_not_yet_reached_shows_its_h_only_if_the_search_uses_h(visit):
    assert "h 244" in node_text(visit("/graph", step=1), "Lugoj")
    assert "244" not in node_text(visit("/graph", step=1, algorithm="ucs"), "Lugoj")
    assert node_text(visit("/grid", moves=4), "0,0") == "h 13"


@pytest.mark.parametrize(
    ("address", "options", "legend"),
    [
        ("/graph", {}, "current, expanded, frontier, not reached, goal"),
        ("/graph", {"move": 1}, "current, passed, goal"),
        ("/graph", {"stage": "tree"}, "current, expanded, frontier, goal"),
        (
            "/graph",
            {"stage": "tree", "skipped": "on"},
            "current, expanded, frontier, goal, skipped repeat",
        ),
        ("/puzzle", {}, "current, expanded, frontier"),
        ("/grid", {}, "current, expanded, frontier, S start, G goal, wall"),
    ],
)
def test_a_legend_has_the_marks_of_its_scene(visit, address, options, legend):
    assert legend_of(visit(address, **options)) == legend


def test_a_long_name_is_whole_in_the_frontier(visit):
    name = "The_Old_Market_Square_of_Upper_Harbour_Town_by_the_Sea"
    page = visit("/graph", text=f"S -> {name}\n{name} -> G\nstart = S\ngoal = G", step=1)
    assert name in page["frontier"].text


def test_ids_with_a_long_prefix_do_not_look_alike_when_they_are_cut():
    cut = {excerpt(f"https://example.org/node/2493{number:03}", 16) for number in range(1000)}
    assert len(cut) == 1000
    assert {len(text) for text in cut} == {16}


def test_the_small_tree_has_as_many_levels_as_fit_with_whole_names(visit):
    tree = visit("/graph", step=5, panel="tree")["detail"].text
    assert all(name in tree for name in ("Sibiu", "Rimnicu Vilcea", "Bucharest"))
    assert "top level hidden" in tree


@pytest.mark.parametrize(("prefix", "has_via"), [("n", True), ("9567958981000", False)])
def test_the_frontier_drops_via_rather_than_break_an_id(visit, prefix, has_via):
    text = f"{prefix}1 -> {prefix}2 1000\nstart = {prefix}1\ngoal = {prefix}2"
    assert ("via" in visit("/graph", text=text, step=1)["frontier"].text) == has_via


def test_a_presented_search_is_named(visit):
    assert "Breadth-first" in visit("/graph", algorithm="bfs", present="on")["stage"].text
