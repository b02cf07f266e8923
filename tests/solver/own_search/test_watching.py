"""A student's search on any path problem, beside the reference."""

import inspect
from pathlib import Path

import pytest

from examples.jugs import Jugs
from solver import check_code, solve
from solver.family import prepare
from solver.teaching.check import check_order
from tests.own_searches import right, textbook, wrong

PROBLEMS = [
    ("graph", {}),
    ("grid", {"example": "swamp"}),
    ("puzzle", {}),
    ("river", {}),
    ("river", {"symmetry": "off"}),
    ("sudoku", {}),
    ("knight", {"size": 4}),
    (Jugs(), {}),
]


@pytest.mark.parametrize(("problem", "options"), PROBLEMS)
def test_right_code_has_the_references_order_and_path(problem, options):
    options = {**options, "algorithm": "ucs", "ties": "oldest"}
    ours = solve(problem, **options).result()
    theirs = check_code(right.ucs_oldest_first, problem, **options).result()
    assert theirs["correct"], theirs["reason"]
    assert (theirs["answer"], theirs["cost"]) == (ours["order"], ours["cost"])


def test_sums_of_decimal_costs_tie_exactly():
    text = "S -> A 0.1\nA -> B 0.2\nA -> C 0.1\nC -> D 0.1\nS -> E 0.3\nB -> G\nstart=S\ngoal=G"
    options = {"text": text, "algorithm": "ucs", "ties": "newest"}
    result = check_code(right.ucs_newest_first_expands_stale_entries, "graph", **options).result()
    assert result["answer"] == list("SACDBE") and result["correct"]


@pytest.mark.parametrize("search", [right.ucs_oldest_first, textbook.greedy_third])
def test_the_result_is_that_of_the_same_order_typed(search):
    result = check_code(search, "graph", algorithm="astar").result()
    typed = check_order(prepare("graph", {}), ", ".join(result["answer"]), {}).result()
    assert not typed["correct"] and typed["matches"]
    assert {name: result[name] for name in typed} == typed | {"reason": result["reason"]}


def test_the_first_difference_has_its_line_and_the_rule_that_explains_it():
    watched = check_code(
        right.dfs_marks_on_pop, "graph", algorithm="dfs", successors="alphabetical"
    )
    result, module = watched.result(), inspect.getsource(right).splitlines()
    assert "successors(" in module[result["line"] - 1]
    assert result["allowed"] and not result["correct"] and result["matches"]
    assert result["reason"].startswith("Other rules would allow your order.")
    assert "It would be right with:" in repr(watched)


def test_a_right_order_with_a_dearer_path_is_not_passed_in_silence():
    watched = check_code(wrong.ucs_marked_when_added, "graph", algorithm="ucs")
    assert watched.result()["worse"] and "the answer is not" in str(watched.reason)
    assert watched.result()["notes"] == ["Your path costs 450, and the reference's costs 418."]


def test_an_extra_request_is_counted_and_pointed_out():
    def search(problem):
        print(len(problem.successors(problem.start)))
        return right.ucs_oldest_first(problem)

    result = check_code(search, "graph", algorithm="ucs").result()
    assert result["answer"][:2] == ["Arad", "Arad"] and result["output"] == "3\n"
    assert result["line"] == search.__code__.co_firstlineno + 1
    assert result["reason"].endswith("are extra. Without them the order is right.")


def test_an_endless_search_keeps_the_order_that_it_had():
    result = check_code(wrong.dfs_recursive_no_memory, "graph", algorithm="dfs").result()
    assert (result["kind"], result["first_difference"]) == ("endless", 3)


def test_printing_at_every_step_does_not_stop_right_code():
    def search(problem):
        ask = problem.successors
        problem.successors = lambda state: print("x" * 10**6) or ask(state)
        return right.ucs_oldest_first(problem)

    assert check_code(search, "graph", algorithm="ucs").correct


def test_a_file_can_search_a_problem_that_no_other_process_could_import(written):
    class Local(Jugs):
        pass

    code = written(Path(right.__file__).read_text() + "search = ucs_oldest_first")
    assert check_code(code, Local(), algorithm="ucs").correct
