from functools import cache

import networkx as nx
import pytest

from solver import InputError, solve
from solver.problems.river import River
from tests.solver.checker import check_river, crossings, everyone, river_name

SIZES = [(couples, boat) for couples in range(1, 6) for boat in range(1, 6)]
each_size = pytest.mark.parametrize(("couples", "boat"), SIZES)
both_ways = pytest.mark.parametrize("symmetry", [True, False])
ACROSS = (frozenset(), "R")


@cache
def space(couples, boat):
    """Every reachable state and crossing, by brute force."""
    network, waiting = nx.DiGraph(), [(everyone(couples), "L")]
    network.add_nodes_from(waiting)
    while waiting:
        state = waiting.pop()
        for after in crossings(state, couples, boat):
            if after not in network:
                waiting.append(after)
            network.add_edge(state, after)
    return network


@both_ways
@each_size
def test_the_moves_are_exactly_those_of_every_safe_crew(couples, boat, symmetry):
    river, moves = River(couples, boat, symmetry), []
    seen, waiting = {river.start}, [river.start]
    while waiting:
        state = waiting.pop()
        successors = [after for after, _ in river.moves(state)]
        moves += [(river.name(state), river.name(after)) for after in successors]
        waiting += set(successors) - seen
        seen.update(successors)
    edges = space(couples, boat).edges
    assert sorted(moves) == sorted({tuple(river_name(s, symmetry) for s in e) for e in edges})


@both_ways
@each_size
def test_solutions_replay_and_match_brute_force(couples, boat, symmetry):
    best = nx.shortest_path_length(space(couples, boat), (everyone(couples), "L")).get(ACROSS)
    for algorithm in ("bfs", "dfs", "ucs", "greedy", "astar"):
        options = {"couples": couples, "boat": boat, "symmetry": symmetry, "algorithm": algorithm}
        result = solve("river", **options).result()
        if best is None:
            assert result["outcome"] == "unreachable"
            assert set(result["order"]) == {river_name(s, symmetry) for s in space(couples, boat)}
        else:
            check_river(result, couples, boat, symmetry)
            assert result["best_cost"] == best
            assert result["optimal"] == ("proven" if result["cost"] == best else "no")


@each_size
def test_the_estimate_never_drops_by_more_than_a_crossing(couples, boat):
    run = solve("river", couples=couples, boat=boat, algorithm="astar")
    priorities = [step["g"] + step["h"] for step in run.steps() if step["event"] != "discard"]
    assert priorities == sorted(priorities)


@pytest.mark.parametrize(("couples", "algorithm"), [(11, "bfs"), (1000, "bfs"), (1000, "astar")])
def test_a_boat_for_four_carries_any_number(couples, algorithm):
    result = solve("river", couples=couples, boat=4, algorithm=algorithm).result()
    check_river(result, couples, 4)
    assert (result["cost"], result["optimal"]) == (2 * couples - 3, "proven")
    assert result["generated"] < 50 * couples


def test_a_boat_for_three_does_not_carry_a_thousand_couples():
    assert solve("river", couples=1000, boat=3).result()["outcome"] == "unreachable"


@pytest.mark.parametrize(
    ("actions", "path"),
    [
        (["H1 W2"], ["1,1,R"]),
        (["H1 H2 W1 W2"], ["0,0,R"]),
        (["W1 W2", "H1"], ["2,0,R", "3,0,L"]),
        (["H1 W1", "W1"], ["1,1,R", "1,2,L"]),
    ],
)
def test_the_checker_refuses_an_illegal_crossing(actions, path):
    with pytest.raises(AssertionError, match=f"^{actions[-1]} "):
        check_river({"actions": actions, "path": ["2,2,L", *path]}, 2, 2)


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ({"couples": 0}, "couples"),
        ({"couples": "2.5"}, "couples"),
        ({"couples": "three"}, "couples"),
        ({"couples": 1000, "symmetry": "off"}, "couples"),
        ({"boat": -1}, "boat"),
        ({"symmetry": "maybe"}, "symmetry"),
    ],
)
def test_bad_input_names_its_option(options, option):
    with pytest.raises(InputError) as caught:
        solve("river", **options)
    assert caught.value.option == option
