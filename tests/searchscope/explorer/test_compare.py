"""Two runs side by side, and the table of every algorithm."""

import json
from itertools import zip_longest

import pytest

from solver.algorithms import ALGORITHMS


@pytest.fixture
def taken(client):
    def states(kind, **options):
        lines = client.get(f"/api/{kind}/steps", query_string=options).text.splitlines()
        return [json.loads(line)["state"] for line in lines]

    return states


@pytest.fixture
def table(visit, eventually):
    """Each algorithm's cells, once every row is filled in."""

    def rows(kind, **options):
        assert eventually(lambda: not visit(f"/{kind}/table", **options).having("class", "working"))
        [league] = visit(f"/{kind}/table", **options).having("class", "league")
        body = [row for row in league.inside if row.tag == "tr"][1:]
        cells = [[cell.text.strip() for cell in row.inside if cell.tag == "td"] for row in body]
        return dict(zip(ALGORITHMS, cells, strict=True))

    return rows


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        *(("graph", {"algorithm": name}) for name in ALGORITHMS if name != "astar"),
        ("graph", {"max_steps": 2}),
        ("graph", {"start": "Lugoj"}),
        ("puzzle", {"heuristic": "zero"}),
        ("river", {"algorithm": "dfs"}),
    ],
    ids=str,
)
def test_a_comparison_parts_where_the_runs_do_and_ends_with_both_verdicts(
    client, visit, taken, kind, change
):
    first, second = taken(kind)[1:], taken(kind, **change)[1:]
    parting = next(n for n, (a, b) in enumerate(zip_longest(first, second), 1) if a != b)
    page = visit(f"/{kind}/compare", step="end", **{f"vs_{n}": v for n, v in change.items()})
    assert page["parting"].attributes["data-go"] == f"step={parting}"
    assert page["moment"].attributes["data-at"] == str(max(len(first), len(second)))
    for side, options in (("a-side", {}), ("b-side", change)):
        assert client.get(f"/api/{kind}", query_string=options).json["reason"] in page[side].text
    ids = [element.attributes["id"] for element in page.elements if "id" in element.attributes]
    assert len(ids) == len(set(ids))


def test_runs_that_never_part_say_so(visit):
    page = visit("/graph/compare", algorithm="ucs", vs_algorithm="astar", vs_heuristic="zero")
    assert not page.having("id", "parting")
    assert "the same states in the same order" in page["deck"].text


def test_a_comparison_streams_until_the_longer_run_ends(client, taken):
    with client.get("/graph/compare/stream?vs_algorithm=ucs&speed=30&step=10") as response:
        *_, last, rest = response.text.split("\n\n")
    assert not rest
    assert f'data-at="{len(taken("graph", algorithm="ucs")) - 1}"' in last


@pytest.mark.parametrize("options", [{}, {"estimates": "Sibiu=900"}], ids=str)
def test_one_click_compares_with_no_heuristic_at_all(client, parse, visit, options):
    [link] = [e for e in visit("/graph", **options).elements if e.text == "Compare with h = 0"]
    page = parse(client.get(link.attributes["href"] + "&step=end").text)
    blind = client.get("/api/graph?heuristic=zero").json
    assert blind["reason"] in page["b-side"].text
    assert f"{blind['expanded']} expanded" in page["b-side"].text


@pytest.mark.parametrize("name", ["max_depth", "vs_max_depth"])
def test_a_mistake_is_shown_beside_the_field_of_its_own_run(visit, name):
    page = visit("/graph/compare", 400, **{name: "deep"})
    assert [e.attributes["name"] for e in page.having("aria-invalid", "true")] == [name]
    assert page[f"option-{name}"].attributes["value"] == "deep"


@pytest.mark.parametrize(
    ("kind", "options"), [("graph", {}), ("puzzle", {"start": "123405786"}), ("river", {})]
)
def test_the_table_agrees_with_each_run(client, table, kind, options):
    options = {**options, "max_steps": 400}
    for algorithm, (cost, _, expanded, frontier, *_) in table(kind, **options).items():
        result = client.get(f"/api/{kind}", query_string={**options, "algorithm": algorithm}).json
        assert cost == ("–" if result["cost"] is None else str(result["cost"]))
        assert (expanded, frontier) == (f"{result['expanded']:,}", f"{result['max_frontier']:,}")


def test_the_table_keeps_a_saving_apart_from_a_worse_answer(table):
    remarks = {name: cells[-1] for name, cells in table("graph").items()}
    assert remarks["ucs"] == "the standard"
    assert remarks["astar"] == "less work, same answer"
    assert remarks["greedy"] == "less work, worse answer"


def test_a_row_says_when_it_hit_a_limit_or_cannot_run(table):
    assert table("graph", max_steps=6)["ucs"][:2] == ["–", "stopped at the step limit"]
    [refusal] = table("graph", max_depth=4)["bidirectional"]
    assert "cannot use a depth limit" in refusal


def test_runs_that_name_states_differently_are_not_said_to_part(visit):
    assert "difference" not in visit("/river/compare", vs_symmetry="off")["deck"].text
