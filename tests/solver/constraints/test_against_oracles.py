"""Random problems, solved by us, by python-constraint and by the textbook's algorithms."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import constraint
import pytest

from solver import solve
from tests.solver.constraints import oracle
from tests.solver.constraints.random_problems import PROBLEMS, random_csp

COMBINATIONS = [
    {"inference": inference, "variables": variables, "values": values}
    for inference, variables, values in product(
        ["none", "forward", "mac"], ["listed", "mrv", "mrv-degree"], ["listed", "lcv"]
    )
]


def bag(solutions):
    return Counter(frozenset(solution.items()) for solution in solutions)


@cache
def peers_solutions(csp):
    problem = constraint.Problem()
    for name, values in csp.domains.items():
        problem.addVariable(name, values)
    for rule in csp.rules:

        def holds(*values, rule=rule):
            return rule.holds(dict(zip(sorted(rule.scope), values, strict=True)))

        problem.addConstraint(holds, sorted(rule.scope))
    return bag(problem.getSolutions())


def test_the_random_problems_are_varied():
    counts = Counter(min(peers_solutions(csp).total(), 2) for csp in PROBLEMS)
    assert counts[0] > 20 and counts[1] > 2 and counts[2] > 40
    texts = "\n".join(csp.text for csp in PROBLEMS)
    for sign in ["alldiff(", " and ", " or ", "not ", "abs(", " * ", "-(", ": -", "..", "== red"]:
        assert texts.count(sign) > 2, sign
    groups = [rules for csp in PROBLEMS for rules in csp.groups()]
    assert sum(len(rules) > 1 for rules in groups) > 40
    assert sum(len(rules[0].scope) > 2 for rules in groups) > 40
    for option, value in [("inference", "mac"), ("variables", "mrv"), ("values", "lcv")]:
        orders = [
            [oracle.Backtracking(csp, **rules).order for rules in ({}, {option: value})]
            for csp in PROBLEMS
        ]
        assert sum(plain != changed for plain, changed in orders) > 15


@pytest.mark.parametrize("rules", COMBINATIONS, ids=lambda rules: " ".join(rules.values()))
def test_the_solutions_are_the_peer_s_and_the_order_is_the_textbook_s(rules):
    for csp in PROBLEMS:
        result = solve("csp", text=csp.text, solutions="all", **rules).result()
        theirs, textbook = peers_solutions(csp), oracle.Backtracking(csp, **rules)
        assert bag(result["solutions"]) == theirs, csp.text
        assert result["solution_count"] == theirs.total() and result["exhaustive"]
        assert result["outcome"] == ("found" if theirs else "unsatisfiable")
        assert result["order"] == textbook.order, csp.text
        assert result["solutions"] == textbook.solutions
        assert result["assignment"] == next(iter(textbook.solutions), None)
        assert result["assignments"] == len(textbook.order)


def test_a_search_ends_at_the_number_of_solutions_asked_for():
    random = Random(1)
    for csp in PROBLEMS:
        rules, wanted = random.choice(COMBINATIONS), random.choice([None, 1, 2, 5])
        result = solve("csp", text=csp.text, solutions=wanted, **rules).result()
        textbook, wanted = oracle.Backtracking(csp, **rules), wanted or 1
        enough = len(textbook.solutions) >= wanted
        assert result["solutions"] == textbook.solutions[:wanted]
        assert result["exhaustive"] != enough
        made = textbook.found_after[wanted - 1] if enough else None
        assert result["order"] == textbook.order[:made]


def test_ac3_reaches_the_fixpoint_and_loses_no_solution():
    outcomes = Counter()
    for csp in (random_csp(Random(seed)) for seed in range(500)):
        result = solve("csp", text=csp.text, algorithm="ac3").result()
        fixpoint = oracle.arc_consistent(csp, oracle.node_consistent(csp))
        outcomes[result["outcome"], bool(peers_solutions(csp))] += 1
        assert (result["order"], result["assignment"]) == ([], None)
        if all(fixpoint.values()):
            assert (result["outcome"], result["domains"]) == ("consistent", fixpoint), csp.text
            if "the only solution" in result["reason"]:
                assert peers_solutions(csp).total() == 1
        else:
            assert result["outcome"] == "unsatisfiable" and [] in result["domains"].values()
        for solution in peers_solutions(csp):
            assert all(value in result["domains"][name] for name, value in solution)
    assert set(outcomes) == {("consistent", True), ("consistent", False), ("unsatisfiable", False)}


@pytest.mark.parametrize("inference", ["none", "forward", "mac"])
def test_n_queens_have_the_known_counts(inference):
    options = {"example": "queens", "solutions": "all", "inference": inference}
    results = [solve("csp", size=size, **options).result() for size in range(1, 9)]
    assert [result["solution_count"] for result in results] == [1, 0, 0, 2, 10, 4, 40, 92]
    assert len(bag(results[-1]["solutions"])) == 92
    for solution in results[-1]["solutions"]:
        for slope in (-1, 0, 1):
            assert len({row + slope * i for i, row in enumerate(solution.values())}) == 8


@pytest.mark.parametrize("inference", ["none", "forward", "mac"])
@pytest.mark.parametrize("variables", ["listed", "mrv-degree"])
def test_send_more_money_has_its_one_solution(inference, variables):
    rules = {"inference": inference, "variables": variables}
    [digits] = solve("csp", example="send-more", solutions="all", **rules).result()["solutions"]
    words = ["".join(str(digits[letter]) for letter in word) for word in ("SEND", "MORE", "MONEY")]
    assert words == ["9567", "1085", "10652"]


def test_australia_has_eighteen_colourings_and_the_triangle_has_none():
    for example, count in [("australia", 18), ("late-failure", 18), ("triangle", 0)]:
        assert solve("csp", example=example, solutions="all").result()["solution_count"] == count
    assert solve("csp", example="triangle", algorithm="ac3").result()["outcome"] == "consistent"
