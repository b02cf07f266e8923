"""Inputs that once gave a traceback, or took all the memory."""

from decimal import Decimal

import pytest

from solver.errors import InputError
from solver.formats.graph_file import read_graph_file
from solver.formats.typed import read_typed, write_typed

PLACED = "S -- G 2\nS -> A\npos(S) = 0 0\npos(G) = 3 4"


def test_tiny_numbers_read_back_as_they_are_written():
    graph = read_typed(write_typed(read_typed("S -> G 1e-99\nh(S) = 2e-50\npos(S) = 6.1e-33 0")))
    assert (graph.edges[0].cost, graph.estimates["S"]) == (Decimal("1e-99"), Decimal("2e-50"))
    assert graph.positions["S"] == (6.1e-33, 0)


def test_a_dimacs_count_may_have_any_number_of_leading_zeros():
    data = f"p sp {'0' * 5000}3 1\na 1 2 4".encode()
    assert read_graph_file(data, "a.gr").graph.nodes == ["1", "2", "3"]


def test_a_dot_node_with_an_empty_name_is_refused():
    with pytest.raises(InputError, match="name"):
        read_graph_file(b'digraph { A -> "" }', "a.dot")


def test_a_long_heading_is_cut_short_in_a_message():
    with pytest.raises(InputError) as refusal:
        read_graph_file(f"source,target,km,{'x' * 5000}\nS,G,1,2".encode(), "a.csv")
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("canvas", [{"left": "1e15"}, {"left": "-1e18"}, {"scale": "1e18"}])
def test_the_editor_draws_on_a_canvas_far_from_its_graph(app, canvas):
    answer = app.test_client().post("/graph/edit", data={"text": PLACED, "action": "add", **canvas})
    assert list(read_typed(answer.json["text"]).positions) == ["S", "G", "A", "B"]


def test_a_worksheet_does_not_draw_thousands_of_edges(app):
    query = {"text": "S:" + " S" * 2000 + "\nG:\nstart = S\ngoal = G"}
    page = app.test_client().get("/graph/worksheet", query_string=query)
    assert page.status_code == 200
    assert page.text.count("<path") < 500
