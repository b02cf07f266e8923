"""The tester passes every right search, and catches, shrinks and names every wrong one."""

import re
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest

from solver import check_code, solve, test_code
from tests.own_searches import right, textbook, wrong

ALGORITHM = re.compile("bfs|iddfs|dfs|ucs|greedy|astar")
BERKELEY = Path(right.__file__).parent / "berkeley" / "search.py"
AIMA = Path(__file__).parents[3] / "build" / "aima" / "aima3" / "search.py"
needs_aima = pytest.mark.skipif(not AIMA.exists(), reason="`make test` installs aima3.")


def searches(*modules):
    named = (item for module in modules for item in vars(module).items())
    found = [
        pytest.param(function, match[0], id=name)
        for name, function in named
        if (match := ALGORITHM.match(name))
    ]
    return pytest.mark.parametrize(("search", "algorithm"), found)


def as_networkx(text):
    """Reads the few statements that a failure's text uses."""
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(re.findall(r"^(\w+):$", text, re.M))
    graph.add_weighted_edges_from(
        (a, b, int(cost)) for a, b, cost in re.findall(r"^(\w+) -> (\w+) (\d+)$", text, re.M)
    )
    [start], [goals] = (re.findall(rf"^{word} = (.*)$", text, re.M) for word in ("start", "goal"))
    h = {node: int(value) for node, value in re.findall(r"^h\((\w+)\) = (\d+)$", text, re.M)}
    return graph, start, goals.split(), h


@searches(right, textbook)
def test_right_code_passes(search, algorithm):
    result = test_code(search, algorithm).result()
    assert result["correct"], result["reason"]
    assert result["tried"] > 340 and "no proof" in result["reason"]
    needs_consistency = algorithm == "astar" and not search.__name__.endswith("_reopening")
    assert ("inconsistent" in result) == needs_consistency
    assert any("consistent estimates" in note for note in result["notes"]) == needs_consistency


@searches(wrong)
def test_wrong_code_fails_on_a_smallest_graph_and_networkx_agrees(search, algorithm):
    failure = test_code(search, algorithm).result()["failure"]
    assert failure["kind"] in search.kinds
    assert failure["resembles"][:1] == [search.resembles] or not search.resembles
    graph, start, goals, h = as_networkx(failure["text"])
    assert len(graph) == failure["nodes"] <= search.most_nodes
    assert all(h.get(a, 0) <= cost + h.get(b, 0) for a, b, cost in graph.edges(data="weight"))
    assert solve("graph", text=failure["text"]).problem.start == start

    path, reachable = failure["path"], [g for g in goals if nx.has_path(graph, start, g)]
    if failure["kind"] == "missed":
        assert reachable and path is None
    if failure["kind"] == "not-shortest":
        assert len(path) > min(len(nx.shortest_path(graph, start, goal)) for goal in reachable)
    if failure["kind"] == "not-cheapest":
        cost = sum(min(e["weight"] for e in graph[a][b].values()) for a, b in pairwise(path))
        assert cost > min(nx.dijkstra_path_length(graph, start, goal) for goal in reachable)


def test_the_usual_mistake_is_shown_with_the_smallest_costs_and_its_line():
    failure = test_code(wrong.ucs_marked_when_added, "ucs").result()["failure"]
    assert sorted(failure["text"].splitlines()) == [
        *("A -> G 0", "S -> A 0", "S -> G 1"),
        *("goal = G", "start = S"),
    ]
    assert failure["reason"].startswith("Your path costs 1, and the cheapest costs 0. It behaves")
    assert "return" in Path(wrong.__file__).read_text().splitlines()[failure["line"] - 1]


@pytest.mark.parametrize(
    ("search", "correct"),
    [(right.astar_closed_set_ties_by_h, False), (right.astar_pathmax_reopening, True)],
)
def test_admissible_estimates_can_be_demanded(search, correct):
    result = test_code(search, "astar", estimates="admissible").result()
    assert result["correct"] == correct
    if not correct:
        failure = result["failure"]
        assert (failure["kind"], failure["resembles"]) == ("not-cheapest", ["never-reopens"])
        assert failure["nodes"] == 4


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "astar"])
def test_berkeleys_searches_follow_their_own_course_and_no_other(algorithm):
    code = f"{BERKELEY}:{algorithm}"
    assert test_code(code, algorithm, rules="pacman").correct
    assert test_code(code, algorithm, rules="mit").result()["failure"]["kind"] == "order"
    assert check_code(code, "grid", algorithm=algorithm, rules="pacman").correct


@pytest.mark.parametrize("name", re.findall(r"def ((?:right|wrong)_\w+)", BERKELEY.read_text()))
def test_other_searches_in_berkeleys_style(name):
    report = test_code(f"{BERKELEY}:{name}", ALGORITHM.search(name)[0])
    assert report.correct == name.startswith("right"), report


def test_a_single_rule_is_held_to_and_excuses_what_it_causes():
    assert test_code(right.ucs_oldest_first, "ucs", ties="oldest").correct
    assert not test_code(right.ucs_oldest_first, "ucs", ties="newest").correct
    assert test_code(right.iddfs_cutoff_flag, "iddfs", rules="aima3").correct
    early = test_code(wrong.ucs_goal_tested_when_added, "ucs", goal_test="generate").failure
    assert not early or early.fault.kind == "order"


def test_rules_that_remember_nothing_leave_out_the_graphs_on_which_they_never_end():
    report = test_code(wrong.bfs_no_memory, "bfs", repeats="none", goal_test="expand")
    assert report.correct and "not judged" in str(report.notes[0])


@needs_aima
@pytest.mark.parametrize(
    ("name", "algorithm", "kind"),
    [
        ("breadth_first_search", "bfs", None),
        ("depth_first_graph_search", "dfs", None),
        ("uniform_cost_search", "ucs", None),
        ("greedy_best_first_graph_search", "greedy", None),
        ("astar_search", "astar", None),
        # These three never end on a cycle with no goal.
        ("breadth_first_tree_search", "bfs", "endless"),
        ("depth_first_tree_search", "dfs", "endless"),
        ("iterative_deepening_search", "iddfs", "endless"),
        ("breadth_first_search", "ucs", "not-cheapest"),
    ],
)
def test_the_searches_of_aima3(name, algorithm, kind):
    failure = test_code(f"{AIMA}:{name}", algorithm).failure
    assert (failure and failure.fault.kind) == kind


@needs_aima
def test_aima3s_astar_takes_the_textbooks_way_through_romania():
    result = check_code(f"{AIMA}:astar_search", "graph", example="romania").result()
    assert result["answer"] == ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]
    assert (result["correct"], result["cost"]) == (True, 418)


@needs_aima
def test_code_that_breaks_a_courses_rule_is_told_which_rule_it_follows():
    report = test_code(f"{AIMA}:uniform_cost_search", "ucs", rules="aima3")
    assert not report and str(report.reason).endswith("changed, “Ties: Alphabetical”.")


def with_costs(search, change):
    def changed(problem):
        ask = problem.successors
        problem.successors = lambda state: [(a, s, change(cost)) for a, s, cost in ask(state)]
        return search(problem)

    return changed


def test_costs_are_not_all_whole():
    failure = test_code(with_costs(right.ucs_oldest_first, int), "ucs").result()["failure"]
    assert failure["kind"] == "not-cheapest" and "0.25" in failure["reason"]


def test_a_bound_that_doubles_is_not_blamed_on_a_visited_set():
    def limited(problem, path, bound):
        if problem.is_goal(path[-1]):
            return path
        moves = problem.successors(path[-1]) if bound else ()
        found = (limited(problem, [*path, s], bound - 1) for _, s, _ in moves if s not in path)
        return next(filter(None, found), None)

    def search(problem):
        return next(filter(None, (limited(problem, [problem.start], 2**n) for n in range(7))), None)

    failure = test_code(search, "iddfs").failure
    assert (failure.fault.kind, failure.resembles) == ("not-shortest", [])


def plainly_decorated(function):
    return lambda *args, **named: function(*args, **named)


def astar_given(problem, heuristic):
    problem.heuristic = lambda state: heuristic(state, problem) if heuristic else 0
    return right.astar_pathmax_reopening(problem)


@pytest.mark.parametrize(
    "search",
    [
        plainly_decorated(lambda problem, heuristic=None: astar_given(problem, heuristic)),
        lambda problem, *, heuristic=None: astar_given(problem, heuristic),
        lambda problem, verbose=False, h=None: astar_given(problem, h),
    ],
)
def test_the_heuristic_reaches_its_parameter(search):
    assert test_code(search, "astar")
