"""Sudoku, held to a checker and a solver that share nothing with it."""

import os
import random
import re
from pathlib import Path

import pytest

from solver import InputError, solve
from solver.algorithms import ALGORITHMS
from solver.problems.sudoku import Sudoku
from solver.problems.sudoku.problem import EASY, HARD

SOLVED = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"
ROWS = re.findall(".{9}", EASY)
UNITS = {
    **{f"row {n + 1}": [c for c in range(81) if c // 9 == n] for n in range(9)},
    **{f"column {n + 1}": [c for c in range(81) if c % 9 == n] for n in range(9)},
    **{
        f"box {n + 1}": [c for c in range(81) if (c // 27, c % 9 // 3) == divmod(n, 3)]
        for n in range(9)
    },
}
PEERS = [{c for unit in UNITS.values() if cell in unit for c in unit} for cell in range(81)]


def solves(grid, puzzle):
    keeps_givens = all(
        given in ("0", ".", digit) for given, digit in zip(puzzle, grid, strict=True)
    )
    return keeps_givens and all({grid[c] for c in u} == set("123456789") for u in UNITS.values())


def candidates(grid, cell):
    return set("123456789") - {grid[c] for c in PEERS[cell]} if grid[cell] == "0" else set()


def every_solution(grid):
    if (cell := grid.find("0")) < 0:
        return [grid]
    options = (grid[:cell] + digit + grid[cell + 1 :] for digit in candidates(grid, cell))
    return [solution for option in options for solution in every_solution(option)]


def test_the_published_puzzles_each_have_their_one_solution():
    if not (folder := os.environ.get("SEARCHSCOPE_SAMPLES")):
        pytest.skip("SEARCHSCOPE_SAMPLES is not set")
    lines = (Path(folder) / "sudoku.tsv").read_text("utf-8").splitlines()[1:]
    assert lines
    for puzzle, solution in map(str.split, lines):
        result = solve("sudoku", start=puzzle, solutions=2).result()
        assert [path[-1] for path in result["solutions"]] == [solution]
        assert result["complete"]
        assert solves(solution, puzzle)


@pytest.mark.parametrize("strategy", ["fewest", "reading"])
@pytest.mark.parametrize("seed", range(12))
def test_all_solutions_are_found_once_each(seed, strategy):
    holes = random.Random(seed).sample(range(81), 48)
    puzzle = "".join("0" if cell in holes else digit for cell, digit in enumerate(SOLVED))
    result = solve("sudoku", start=puzzle, strategy=strategy, solutions="all").result()
    assert sorted(path[-1] for path in result["solutions"]) == sorted(every_solution(puzzle))
    assert (result["complete"], result["cost"]) == (True, 48)


@pytest.mark.parametrize("options", [{}, {"start": EASY, "strategy": "reading"}])
def test_each_dead_end_has_a_true_reason(options):
    run, reasons = solve("sudoku", solutions="all", **options), 0
    for state in run.trace.states:
        grid, why = run.problem.name(state), run.problem.dead_end(state)
        assert bool(why) == ("0" in grid and not run.problem.moves(state))
        if found := re.search(r"no digit fits row (\d), column (\d)", str(why)):
            cell = 9 * int(found[1]) + int(found[2]) - 10
            assert (grid[cell], candidates(grid, cell)) == ("0", set())
        elif found := re.search(r": (.+) has no place left for the digit (\d)", str(why)):
            assert all(found[2] not in {grid[c], *candidates(grid, c)} for c in UNITS[found[1]])
        reasons += bool(found)
    assert reasons >= 4


def test_the_actions_fill_the_grid():
    result, grid = solve("sudoku").result(), list(HARD)
    for row, column, digit in re.findall(r"r(\d)c(\d)=(\d)", " ".join(result["actions"])):
        grid[9 * int(row) + int(column) - 10] = digit
    assert solves("".join(grid), HARD)


@pytest.mark.parametrize("puzzle", ["." * 81, SOLVED])
def test_an_empty_and_a_full_grid(puzzle):
    assert solves(solve("sudoku", start=puzzle).result()["path"][-1], puzzle)


def test_givens_that_do_not_clash_may_still_have_no_solution():
    assert (
        solve("sudoku", start="12345678." + "........9" + "." * 63).verdict.outcome == "unreachable"
    )


@pytest.mark.parametrize("algorithm", sorted(ALGORITHMS.keys() - {"bidirectional"}))
def test_each_algorithm_solves_it(algorithm):
    result = solve("sudoku", algorithm=algorithm).result()
    assert solves(result["path"][-1], HARD)
    assert result["optimal"] == "proven"


def test_bidirectional_search_is_refused():
    with pytest.raises(InputError, match="known in advance"):
        solve("sudoku", algorithm="bidirectional")


def ruled(rule, blank="."):
    rows = [" | ".join(" ".join(part) for part in re.findall("...", row)) for row in ROWS]
    rows = [row.replace(".", blank) for row in rows]
    return "\r\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])


def fields(between, edge="", blank=""):
    return "\n".join(edge + between.join(row).replace(".", blank) + edge for row in ROWS)


PASTED = {
    "zeros": EASY.replace(".", "0"),
    "dashes": EASY.replace(".", "-"),
    "ellipses": EASY.replace("...", "…"),
    "slashes": "/".join(ROWS),
    "full width": "\u3000".join(chr(ord(c) + 0xFEE0) for c in EASY),
    "ruled": ruled("------+-------+------"),
    "ruled with dots": ruled(".-----.-------.-----."),
    "ruled, with dashes for blanks": ruled("------+-------+------", "-"),
    "box drawing": ruled("──────┼───────┼──────", "□").replace("|", "│"),
    "titled": "\ufeffGrid 01\n" + "\n".join(ROWS),
    "lists": str([[int(c) for c in row.replace(".", "0")] for row in ROWS]),
    "spreadsheet": fields("\t") + "\n",
    "csv": fields(","),
    "semicolons": fields(";"),
    "table": fields("|", "|", " "),
}


@pytest.mark.parametrize("text", PASTED.values(), ids=PASTED)
def test_a_pasted_puzzle_is_read(text):
    assert solve("sudoku", start=text).result()["path"][0] == EASY.replace(".", "0")


def test_an_empty_row_of_dashes_is_not_a_rule():
    assert Sudoku("\n".join(["-" * 9, *ROWS[1:]])).start == Sudoku("." * 9 + EASY[9:]).start


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("11" + "." * 79, "1 in row 1: at row 1, column 1 and at row 1, column 2"),
        (
            "7" + "." * 71 + "7" + "." * 8,
            "7 in column 1: at row 1, column 1 and at row 9, column 1",
        ),
        ("." * 70 + "4" + "." * 9 + "4", "4 in box 9: at row 8, column 8 and at row 9, column 9"),
        (EASY[1:], "this has 80"),
        (EASY * 2, "this has 162"),
        ("|", "this has 0"),
        ("q" + EASY[1:], "“q” is not a cell"),
        ("\n".join([ROWS[0], ROWS[1][1:], ROWS[2] + ".", *ROWS[3:]]), "Row 2 has 8 cells"),
    ],
)
def test_a_mistake_is_named(text, why):
    with pytest.raises(InputError, match=why) as refusal:
        solve("sudoku", start=text)
    assert refusal.value.option == "start"
