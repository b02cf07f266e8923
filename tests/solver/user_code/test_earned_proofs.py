"""A guarantee rests on the functions that ran, wherever they came from."""

import functools
import json
import math
import pickle
import random
import subprocess
import sys

import networkx as nx
import pytest

from solver import (
    GraphProblem,
    InputError,
    Problem,
    Puzzle,
    River,
    SimpleProblem,
    audit_heuristic,
    map_space,
    solve,
)
from solver.algorithms import ALGORITHMS
from solver.formats.typed import read_typed
from solver.problem import Soundness
from solver.problems.knight import Knight
from solver.user_code.vetting import build_problem, vet

BOARD = ("450123", None, 3)


def least_moves(problem):
    graph, waiting = nx.MultiDiGraph(), [problem.start]
    for state in waiting:
        for successor, cost in problem.moves(state):
            waiting += [successor] * (successor not in graph)
            graph.add_edge(state, successor, weight=cost)
    return nx.dijkstra_path_length(graph, problem.start, problem.goal)


def inflated(self, board):
    return 9 * sum(map(int.__ne__, board, self.goal))


class Inflate:
    def estimate(self, board):
        return 9 * super().estimate(board)


class Guess:
    heuristic = inflated


class MixinFirst(Inflate, Puzzle):
    pass


class MixinHeuristic(Guess, Puzzle):
    pass


class MixinLast(Puzzle, Guess):
    pass


class Disguised(Puzzle):
    estimate = functools.wraps(Puzzle.estimate)(lambda self, board: inflated(self, board))


class Helper(Puzzle):
    def _share(self, tile, cell):
        return 9 * super()._share(tile, cell)


class Data(Puzzle):
    def __init__(self, *board):
        super().__init__(*board)
        self._shares = [[9 * share for share in row] for row in self._shares]


class Boastful(MixinFirst):
    soundness = Soundness(admissible=True, consistent=True)


def assigned(name):
    def make(*board):
        puzzle = Puzzle(*board)
        setattr(puzzle, name, functools.partial(inflated, puzzle))
        return puzzle

    return make


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
@pytest.mark.parametrize(
    "make",
    [
        *(MixinFirst, MixinHeuristic, MixinLast, Disguised, Helper, Data, Boastful),
        *map(assigned, ("estimate", "heuristic")),
    ],
)
def test_an_inflated_estimate_runs_and_earns_no_guarantee(make, algorithm):
    run = solve(pickle.loads(pickle.dumps(vet(make(*BOARD)))), algorithm=algorithm)
    result, least = run.result(), least_moves(Puzzle(*BOARD))
    assert next(run.steps())["h"] > least
    assert (result["guaranteed"], result["best_cost"]) == (False, least)
    assert result["optimal"] == ("proven" if result["cost"] == least else "no")


def test_the_hardest_board_under_a_mixin_is_not_called_cheapest():
    result = solve(MixinFirst("867254301")).result()
    assert result["cost"] > 31
    assert (result["guaranteed"], result["optimal"] == "proven") == (False, False)


def test_patching_the_built_in_class_is_noticed(monkeypatch):
    monkeypatch.setattr(Puzzle, "estimate", inflated)
    assert not solve("puzzle", start="450123", width=3).result()["guaranteed"]


def test_a_subclass_that_changes_nothing_of_substance_keeps_what_is_known():
    class Named(Puzzle):
        def __init__(self):
            super().__init__("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15")
            self.author = "a student"

        def label(self, board):
            return board.hex()

    assert solve(Named()).result()["guaranteed"]
    assert solve(Named(), algorithm="bidirectional").result()["cost"] == 1


class Swap:
    def moves(self, board):
        return [*super().moves(board), (board[1::-1] + board[2:], 5)]

    def action(self, before, after):
        return "move"


class Swapping(Swap, Puzzle):
    def heuristic(self, board):
        return 0


@pytest.mark.parametrize("algorithm", ["bfs", "ucs", "astar", "bidirectional"])
def test_new_moves_inherit_neither_parity_nor_equal_costs_nor_the_way_back(algorithm):
    result = solve(Swapping("3201"), algorithm=algorithm).result()
    assert Puzzle("3201").obstacle()
    assert result["best_cost"] == least_moves(Swapping("3201"))
    assert result["guaranteed"] == (algorithm != "bfs")


def test_new_moves_run_under_a_built_in_heuristic_too():
    problem = build_problem(Swapping, {"start": "3201", "heuristic": "misplaced"})
    assert solve(problem).result()["best_cost"] == least_moves(Swapping("3201"))
    assert problem.settings()["heuristic"] == "misplaced"


def test_new_moves_stay_out_of_the_built_in_puzzles_table():
    assert sum(map_space(Swapping("1230")).levels) == 24
    assert sum(map_space(Puzzle("1230")).levels) == 12


def test_a_changed_goal_does_not_inherit_that_solutions_cost_alike():
    class Corner(Knight):
        def is_goal(self, tour):
            return tour[-1] == 12

    result = solve(Corner(5)).result()
    assert (result["optimal"], result["best_cost"]) == ("no", 4)


def test_a_rivers_own_heuristic_is_the_one_that_runs():
    class Bold(River):
        def heuristic(self, state):
            return 99

    assert next(solve(build_problem(Bold, {}), algorithm="astar").steps())["h"] == 99


def test_a_negative_cost_is_refused():
    class Downhill(GraphProblem):
        def moves(self, node):
            return [(target, -cost) for target, cost in super().moves(node)]

    with pytest.raises(InputError, match="0 or more"):
        solve(Downhill(read_typed("S -> G"), "S", "G"))


class Roads(SimpleProblem):
    start = "S"
    roads = (("S", "A", 1), ("S", "G", 3), ("S", "pit", 1), ("A", "G", 1), ("pit", "deep", 1))

    def successors(self, town):
        return [(f"to {to}", to, km) for origin, to, km in self.roads if origin == town]

    def is_goal(self, town):
        return town == "G"


def roads(**members):
    return type("Mine", (Roads,), members)()


def test_a_heuristic_set_in_init_is_audited():
    class Guessing(Roads):
        def __init__(self):
            self.heuristic = self.guess

        def guess(self, town):
            return 9 * (town == "A")

    result = solve(Guessing()).result()
    assert (result["cost"], result["optimal"], result["best_cost"]) == (3, "no", 2)


def test_the_audit_tests_the_estimates_that_the_search_used():
    told = iter([9])
    fickle = roads(heuristic=lambda _, town: next(told, 0) if town == "A" else 0)
    assert solve(fickle).result()["optimal"] == "no"


class MarksSuccessors(Roads):
    def successors(self, town):
        seen = vars(self).setdefault("seen", set())
        fresh = [move for move in super().successors(town) if move[1] not in seen]
        seen.update(move[1] for move in fresh)
        return fresh


class MarksExpanded(Roads):
    roads = (("S", "A", 1), ("A", "B", 1), ("B", "G", 1))

    def successors(self, town):
        vars(self).setdefault("seen", set()).add(town)
        return [move for move in super().successors(town) if move[1] not in self.seen]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("remembering", [MarksSuccessors, MarksExpanded])
def test_successors_that_remember_are_refused(remembering, algorithm):
    with pytest.raises(InputError, match="different moves when it was asked again"):
        solve(remembering(), algorithm=algorithm)


TOWNS = frozenset({"A", "G", "pit"})


def yielding(self, town):
    for to in TOWNS:
        yield to, to, 1


@pytest.mark.parametrize(
    ("successors", "warned"),
    [
        (yielding, True),
        (lambda _, town: [(to, to, 1) for to in TOWNS - {town}], True),
        (lambda _, town: ((to, to, 1) for to in TOWNS), True),
        (lambda _, town: [(str(n), str(n), 1) for n in random.sample(range(30), 30)], True),
        (lambda _, town: [(to, to, 1) for to in sorted(TOWNS)], False),
        (lambda _, town: sorted((to, to, 1) for to in TOWNS), False),
        (lambda _, town: [(to, to, 1) for to in "AG" if all(t for t in TOWNS)], False),
        (lambda _, town: [(str(n), "G", n) for n in {1, 2, 3}], False),
    ],
)
def test_an_order_that_would_change_between_runs_is_warned_of(successors, warned):
    warnings = solve(roads(successors=successors), algorithm="bfs").result()["warnings"]
    assert ["another order each time" in warning for warning in warnings] == [True] * warned


ENGINE_NAMES = ["moves", "action", "check", "show", "goals", "scale", "amount", "obstacle"]


@pytest.mark.parametrize("name", [*ENGINE_NAMES, "name", "settings", "warnings", "starts"])
@pytest.mark.parametrize("member", [[1, 2], lambda self, a, b, c: print(a)], ids=["data", "method"])
def test_a_simple_problems_other_members_may_have_any_name(name, member):
    if name == "name" and callable(member):
        member = "Roads"
    result = solve(roads(**{name: member})).result()
    assert (result["cost"], result["actions"]) == (2, ["to A", "to G"])
    assert "cost 2" in result["reason"]


@pytest.mark.parametrize(
    ("name", "member"),
    [
        ("moves", 0),
        ("label", "mine"),
        ("action", lambda self: None),
        ("check", lambda self, board: True),
        ("show", lambda self, board: None),
    ],
)
def test_a_member_that_only_shares_a_built_in_ones_name_is_left_alone(name, member):
    result, usual = (
        solve(kind()).result() for kind in (type("Mine", (Puzzle,), {name: member}), Puzzle)
    )
    assert result | {"seconds": 0} == usual | {"seconds": 0}


@pytest.mark.parametrize("moves", [lambda self, board: ["up", "down", "left"], lambda self: []])
def test_moves_that_cannot_stand_for_the_built_in_ones_are_named(moves):
    with pytest.raises(InputError, match="“moves”"):
        solve(type("Mine", (Puzzle,), {"moves": moves})())


def test_a_table_that_is_altered_in_place_undoes_parity():
    class Wrapping(Puzzle):
        def __init__(self, start):
            super().__init__(start)
            self.neighbours[6].append(8)

    assert solve(Wrapping("123456087")).result()["cost"] == 1


def test_an_estimate_over_a_heuristic_builds_on_it():
    class Three(Puzzle):
        def heuristic(self, board):
            return 3

    assert next(solve(type("Mine", (Inflate, Three), {})()).steps())["h"] == 27


class Line(Problem):
    """Endless, with a way back that knows nothing of the shortcut."""

    start = 0

    def moves(self, n):
        return {n + 1: 1, n - 1: 1, **({7: 1} if n == 5 else {})}.items()

    def moves_into(self, n):
        return [(n + 1, 1), (n - 1, 1)]

    def goals(self):
        return [8]

    def is_goal(self, n):
        return n == 8 or None


def test_a_way_back_that_cannot_be_checked_is_used_but_guarantees_nothing():
    result = solve(Line(), algorithm="bidirectional").result()
    assert (result["cost"], result["optimal"], result["best_cost"]) == (8, "no", 7)


@pytest.mark.parametrize(
    ("members", "told"),
    [
        ({"moves_into": lambda _, n: [(n - 3, 1)]}, "no such move"),
        ({"moves": lambda _, n: [(n + 1, 0.1)]}, "whole numbers of 1/scale"),
    ],
)
def test_a_plain_problems_mistakes_are_refused(members, told):
    with pytest.raises(InputError, match=told):
        solve(type("Mine", (Line,), members)(), algorithm="bidirectional")


def test_a_simple_problem_may_still_override_on_purpose():
    problem = roads(starts=lambda self: ["S", "A"], action=lambda self, before, after: "drive")
    run = solve(problem)
    assert (run.result()["actions"], run.problem.roads) == (["drive"], Roads.roads)


def test_states_that_grow_without_end_are_not_listed():
    squaring = roads(
        start=2, successors=lambda _, n: [("square", n * n, 1)], is_goal=lambda _, n: n > 10**9000
    )
    assert solve(squaring).result()["cost"] == 15
    assert audit_heuristic(squaring).soundness is None


class HoldsALambda(Roads):
    def __init__(self):
        self.heuristic = lambda town: int(town == "S")


def test_a_problem_that_holds_a_lambda_can_go_to_a_worker():
    sent = pickle.loads(pickle.dumps(build_problem(HoldsALambda, {})))
    assert next(solve(sent).steps())["h"] == 1


def test_a_state_of_thousands_of_digits_is_abridged():
    huge = roads(
        start=(10**5000,),
        successors=lambda _, state: [("up", (state[0] + 1,), 1)],
        is_goal=lambda _, state: state[0] % 10 == 1,
    )
    assert solve(huge).result()["path"] == [f"(1.000000e5000 (…{n:012}),)" for n in (0, 1)]


@pytest.mark.parametrize("algorithm", ["greedy", "astar", "wastar", "idastar"])
def test_an_infinite_estimate_is_a_dead_end(algorithm):
    wary = roads(heuristic=lambda _, town: math.inf if town in ("pit", "deep") else 0)
    result = solve(wary, algorithm=algorithm).result()
    assert (result["best_cost"], "pit" in result["order"]) == (2, False)
    assert audit_heuristic(wary).soundness.consistent


@pytest.mark.parametrize(("start", "outcome"), [("S", "stopped"), ("pit", "unreachable")])
def test_dead_ends_prove_that_there_is_no_path_only_if_they_are_real(start, outcome):
    hopeless = roads(start=start, heuristic=lambda _, town: math.inf)
    run = solve(hopeless, algorithm="idastar")
    assert run.result()["outcome"] == outcome
    told = [run.result(), *run.steps(), audit_heuristic(hopeless).result(hopeless)]
    assert "Infinity" not in json.dumps(told)


def test_a_huge_estimate_is_only_an_estimate():
    assert solve(roads(heuristic=lambda _, town: sys.maxsize)).result()["outcome"] == "found"


CHATTY = """
from solver import SimpleProblem
print("loading")
class Chatty(SimpleProblem):
    start = 0
    def successors(self, n):
        print("at", n)
        yield "up", min(n + 1, 2), 1
    def is_goal(self, n):
        return n == 2
"""


@pytest.mark.parametrize("command", ["solve", "steps", "check --answer=0,1", "export --format=csv"])
def test_what_a_problem_prints_stays_out_of_the_json(tmp_path, command):
    (file := tmp_path / "chatty.py").write_text(CHATTY)
    name, *flags = command.split()
    words = ["-m", "searchscope", name, "--problem", file, "chatty", *flags, "--json"]
    ran = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True)
    assert [json.loads(line) for line in ran.stdout.splitlines()]
    assert "loading\nat 0" in ran.stderr
