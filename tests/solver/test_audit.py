"""The heuristic audit against networkx, and the estimate that a verdict blames."""

from collections import Counter

import networkx as nx
import pytest
from hypothesis import given, settings

from solver import Problem, audit_heuristic, solve
from solver.family import prepare
from tests.solver.algorithms.test_graph_properties import amounts, cases
from tests.solver.checker import DIRECTIONS, slide, tiles

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def audit(kind, **options):
    problem = prepare(kind, options).problem
    return audit_heuristic(problem).result(problem)


@seeded
@given(case=cases(), edited=amounts)
def test_a_graphs_audit_lists_exactly_what_is_at_fault(case, edited):
    h = case.h | {"A": edited}
    result = audit("graph", text=case.text, estimates=f"A={edited}")
    over = [(n, float(h[n]), float(true)) for n, true in case.remaining.items() if h[n] > true]
    steep = [(a, b, float(cost)) for a, b, cost in case.arcs if h[a] > cost + h[b]]
    listed = [(each["state"], each["h"], each["true"]) for each in result["overestimates"]]
    edges = [(each["from"], each["to"], each["cost"]) for each in result["inconsistent_edges"]]
    assert sorted(listed) == sorted(over)
    assert Counter(edges) == Counter(steep)
    assert result["states"] == len(case.network)
    assert result["admissible"] == (not over)
    assert result["consistent"] == (not steep and not any(h[goal] for goal in case.goals))


def boards_by_distance(goal, width):
    network, waiting = nx.DiGraph(), [tiles(goal)]
    while waiting:
        board = waiting.pop()
        for after in filter(None, (slide(board, width, way) for way in DIRECTIONS)):
            if after not in network:
                waiting.append(after)
            network.add_edge(board, after)
    return network, nx.single_source_shortest_path_length(network, tiles(goal))


@pytest.mark.parametrize(("goal", "width"), [("123450", 3), ("305142", 2), ("12345670", 4)])
def test_linear_conflict_is_sound_and_beats_manhattan(goal, width):
    network, true = boards_by_distance(goal, width)
    board = {"start": goal, "goal": goal, "width": width}

    def estimates(heuristic):
        problem = prepare("puzzle", {**board, "heuristic": heuristic}).problem
        return {state: problem.estimate(bytes(state)) for state in true}

    h, manhattan = estimates("linear-conflict"), estimates("manhattan")
    assert all(manhattan[state] <= h[state] <= true[state] for state in true)
    assert all(h[before] <= 1 + h[after] for before, after in network.edges)
    assert h != manhattan
    result = audit("puzzle", **board, heuristic="linear-conflict")
    assert (result["states"], result["admissible"], result["consistent"]) == (len(true), True, True)


def test_the_fifteen_puzzle_is_not_checked():
    result = audit("puzzle", start="1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15")
    assert (result["checked"], result["admissible"], result["consistent"]) == (False, None, None)
    assert "Not checked" in result["reason"]


@pytest.mark.parametrize("symmetry", ["on", "off"])
@pytest.mark.parametrize(("couples", "boat"), [(2, 2), (3, 2), (4, 2), (4, 3), (3, 4)])
def test_the_rivers_heuristic_is_as_sound_as_it_claims(couples, boat, symmetry):
    result = audit("river", couples=couples, boat=boat, symmetry=symmetry)
    assert (result["admissible"], result["consistent"]) == (True, True)


class OneWayStreets(Problem):
    """Has a goal that is known in advance, and a dead end from which it cannot be reached."""

    start = "S"
    arcs = (("S", "pit"), ("S", "G"), ("pit", "bottom"))

    def moves(self, state):
        return [(target, 1) for source, target in self.arcs if source == state]

    def moves_into(self, state):
        return [(source, 1) for source, target in self.arcs if target == state]

    def is_goal(self, state):
        return state == "G"

    def goals(self):
        return ["G"]

    def estimate(self, state):
        return 5 if state == "pit" else 0


def test_dead_ends_are_audited_in_a_space_that_is_not_listed_in_advance():
    found = audit_heuristic(OneWayStreets())
    assert (found.states, found.overestimates) == (4, [])
    assert found.inconsistent_edges == [("pit", "bottom", 1)]


@pytest.mark.parametrize("at_start", [0, 2, 50])
def test_the_verdict_blames_the_estimate_that_hid_the_cheaper_path(at_start):
    """A* takes the start first whatever its h, so that one can hide nothing."""
    result = solve("graph", example="overestimate", estimates=f"S={at_start}").result()
    assert (result["cost"], result["optimal"], result["best_cost"]) == (3, "no", 2)
    assert "S → A → G costs 2" in result["reason"]
    assert "h(A) = 3 is too high" in result["reason"]


def test_without_reopening_the_verdict_blames_the_estimate_that_delayed_the_path():
    text = "S -> A 1\nA -> C 1\nS -> C 3\nC -> G 9\nh(S) = 11\nh(A) = 8\nstart = S\ngoal = G"
    result = solve("graph", text=text, reopen="off").result()
    assert (result["cost"], result["best_cost"], result["guaranteed"]) == (12, 11, False)
    assert "h(A) = 8 is not consistent" in result["reason"]


def test_an_estimate_is_not_blamed_for_what_the_depth_limit_cut():
    text = "S -> G 5\nS -> A 1\nA -> B 1\nB -> G 1\nh(B) = 9\nstart = S\ngoal = G"
    result = solve("graph", text=text, max_depth=1).result()
    assert (result["cost"], result["best_cost"]) == (5, 3)
    assert "It was missed" not in result["reason"]
    assert "depth limit" in result["reason"]
