"""The note that two-way edges would do better, against networkx."""

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import solve

ROADS = "Mill,Ford,4\nQuay,Ford,3\nMill,Quay,9\n"
NODE = st.sampled_from("SABG")


def note(text, **options):
    run = solve("graph", **{"text": text, "start": "Mill", "goal": "Quay", **options})
    return run.verdict.suggestion and str(run.verdict.suggestion.note)


def distance(graph):
    return networkx.single_source_dijkstra_path_length(graph, "S").get("G")


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.tuples(NODE, NODE, st.integers(0, 9)), max_size=6),
    st.sampled_from(["astar", "bfs", "dfs", "greedy"]),
)
def test_the_note_is_given_just_when_two_way_edges_would_do_better(more, algorithm):
    roads = [("S", "S", 1), ("G", "G", 1), *more]
    one_way, two_way = networkx.MultiDiGraph(), networkx.MultiGraph()
    one_way.add_weighted_edges_from(roads)
    two_way.add_weighted_edges_from(roads)
    text = "from,to,km\n" + "".join(f"{a},{b},{km}\n" for a, b, km in roads)
    said = note(text, start="S", goal="G", algorithm=algorithm)
    if distance(one_way) == distance(two_way):
        assert said is None
    else:
        assert said.endswith(f"a path costs {distance(two_way)}.")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (ROADS, {"directed": "on"}),
        (ROADS, {"directed": "off"}),
        ("Mill -> Ford 4\nQuay -> Ford 3\nMill -> Quay 9", {}),
        ("from,to,km,type\n" + ROADS.replace("\n", ",directed\n"), {}),
    ],
)
def test_a_direction_that_was_stated_is_not_questioned(text, options):
    assert note(text, **options) is None


def test_half_of_a_table_of_distances_states_no_direction():
    assert note(",Mill,Quay\nMill,,\nQuay,5,\n").endswith("a path costs 5.")
