"""The textbook's names appear where a student chooses an algorithm, and where one is named."""

import pytest


def test_the_menu_names_dijkstra_and_depth_limited_search(visit):
    menu = visit("/graph", algorithm="dfs", max_depth=2)["option-algorithm"]
    titles = {option.attributes["value"]: option.text for option in menu.inside}
    assert titles["ucs"] == "Uniform-cost (Dijkstra)"
    assert titles["dfs"] == "Depth-first (depth-limited)"


@pytest.mark.parametrize(
    ("page", "query"),
    [("compare", {"vs_algorithm": "dfs"}), ("worksheet", {}), ("table", {})],
)
def test_a_heading_names_dijkstra(visit, page, query):
    elements = visit(f"/graph/{page}", algorithm="ucs", **query).elements
    assert any("(Dijkstra)" in each.text for each in elements if each.tag in ("h2", "h3", "th"))
