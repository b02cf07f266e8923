from itertools import permutations

import networkx as nx
import pytest

from solver import InputError, solve
from solver.family import prepare
from solver.problems.puzzle import Puzzle
from solver.problems.puzzle.ranking import ranks, unrank
from solver.space_map import map_space


def test_rank_is_the_place_in_sorted_order():
    for place, tiles in enumerate(permutations(range(5))):
        assert ranks([bytes(tiles)])[0] == place
        assert unrank(place, 5) == bytes(tiles)


def test_the_table_of_distances_agrees_with_searching_each_board():
    table = Puzzle("123450", width=3).known_costs()
    assert len(table) == 360
    for board in list(table)[::17]:
        assert (
            table[board]
            == solve("puzzle", start="".join(map(str, board)), width=3).result()["cost"]
        )


@pytest.mark.parametrize("seed", range(20))
def test_a_graphs_map_agrees_with_networkx(seed):
    graph = nx.gnm_random_graph(12, 30, seed=seed, directed=True)
    graph.add_edges_from([(0, 1), (11, 2)])
    text = "".join(f"{a} -> {b} {1 + (a * b) % 5}\n" * 2 for a, b in graph.edges)
    problem = prepare("graph", {"text": text, "start": "0", "goal": "11"}).problem
    result = map_space(problem).result(problem)
    layers = list(nx.bfs_layers(graph, 0))
    assert result["levels"] == [len(layer) for layer in layers]
    assert result["farthest"] == sorted(map(str, layers[-1]))
    routes = list(nx.all_shortest_paths(graph, 0, 11)) if nx.has_path(graph, 0, 11) else []
    assert result["shortest_solutions"] == len(routes)


def test_a_vast_space_is_refused():
    with pytest.raises(InputError, match="too many to count"):
        map_space(Puzzle(",".join(map(str, range(16)))))


def test_backtracking_finds_the_same_paths_with_less_memory():
    queue, stack = (
        solve("graph", example="junctions", algorithm=name, solutions="all").result()
        for name in ("bfs", "dfs")
    )
    assert queue["solutions"] != stack["solutions"]
    assert sorted(queue["solutions"]) == sorted(stack["solutions"])
    assert stack["max_frontier"] * 3 < queue["max_frontier"]


@pytest.mark.parametrize("symmetry", ["on", "off"])
@pytest.mark.parametrize("variant", ["jealous", "missionaries", "wolf"])
def test_a_search_can_start_from_any_state_on_the_rivers_map(variant, symmetry):
    options = {"variant": variant, "symmetry": symmetry}
    river = prepare("river", options).problem
    for state in (state for layer in map_space(river).store for state in layer):
        moved = prepare("river", {**options, **river.options_to_start_at(state)}).problem
        assert moved.start == state


@pytest.mark.parametrize(
    ("symmetry", "start"),
    [
        ("on", "1,2,L"),
        ("on", "4,4,L"),
        ("on", "3,3"),
        ("off", "H1 W2,L"),
        ("off", "H9,R"),
        ("on", ","),
    ],
)
def test_an_unsafe_or_misspelt_river_start_is_refused(symmetry, start):
    with pytest.raises(InputError, match="not a safe state"):
        solve("river", symmetry=symmetry, start=start)
