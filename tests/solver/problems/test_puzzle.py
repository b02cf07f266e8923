from functools import cache
from itertools import permutations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, solve
from tests.solver.checker import DIRECTIONS, check_puzzle, slide, tiles

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
six_cells = st.permutations("012345").map("".join)
FIFTEEN = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0"


@cache
def six_cell_space(width):
    return nx.Graph(
        (board, after)
        for board in permutations(range(6))
        for direction in DIRECTIONS
        if (after := slide(board, width, direction))
    )


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy", "astar"])
@seeded
@given(six_cells, six_cells, st.sampled_from([2, 3]), st.sampled_from(["manhattan", "misplaced"]))
def test_any_start_and_goal_against_networkx(algorithm, start, goal, width, heuristic):
    options = {"width": width, "algorithm": algorithm, "heuristic": heuristic}
    result = solve("puzzle", start=start, goal=goal, **options).result()
    best = nx.shortest_path_length(six_cell_space(width), tiles(start)).get(tiles(goal))
    if best is None:
        assert (result["outcome"], result["expanded"]) == ("unreachable", 0)
        assert "parity" in result["reason"]
        return
    check_puzzle(result, start, goal, width)
    assert result["best_cost"] == best
    assert result["optimal"] == ("proven" if result["cost"] == best else "no")
    assert result["guaranteed"] == (algorithm not in ("dfs", "greedy"))


@seeded
@given(st.lists(st.sampled_from(list(DIRECTIONS)), max_size=16))
def test_a_walk_on_the_fifteen_puzzle_is_undone(walk):
    board = tiles(FIFTEEN)
    for direction in walk:
        board = slide(board, 4, direction) or board
    start = ",".join(map(str, board))
    result = solve("puzzle", start=start).result()
    check_puzzle(result, start, FIFTEEN, 4)
    assert result["cost"] <= len(walk)


def test_the_hardest_board_takes_31_moves():
    result = solve("puzzle", start="867254301").result()
    check_puzzle(result, "867254301", "123456780", 3)
    assert (result["cost"], result["optimal"]) == (31, "proven")


def test_the_blank_moves_up_left_right_down():
    steps = list(solve("puzzle", start="123405786", algorithm="ucs").steps())
    assert steps[1]["added"] == ["103425786", "123045786", "123450786", "123485706"]


@pytest.mark.parametrize(("heuristic", "h"), [("manhattan", 18), ("misplaced", 8), ("zero", 0)])
def test_the_textbook_estimates(heuristic, h):
    run = solve("puzzle", start="724506831", goal="012345678", heuristic=heuristic, max_steps=1)
    assert next(run.steps())["h"] == h


@pytest.mark.parametrize(
    "typed",
    [
        "1 5 2 4 8 3 7 6 0",
        " 1, 5, 2, 4, 8, 3, 7, 6, 0, ",
        "152\r\n483\r\n76_\r\n",
        "1\t5\t2\n\n4\t8\t3\n7\t6\t__",
        "152 483 760",
        "1;5;2;4;8;3;7;6;0",
        "152/483/76x",
        "１５２　４８３　７６＿",
        "１、５、２、４、８、３、７、６、０",
        "[[1, 5, 2], [4, 8, 3], [7, 6, 0]]",
        "| 1 | 5 | 2 |\n| 4 | 8 | 3 |\n| 7 | 6 | _ |",
        "\n".join("152483760"),
    ],
)
def test_a_board_is_read_as_people_type_it(typed):
    check_puzzle(solve("puzzle", start=typed).result(), "152483760", "123456780", 3)


@pytest.mark.parametrize(
    "typed", ["1 2 3\n4 _ 5", "1 2 3; 4 _ 5", "1;2;3\n4;0;5", "[[1,2,3],[4,0,5]]"]
)
def test_rows_give_the_width(typed):
    check_puzzle(solve("puzzle", start=typed).result(), "123405", "123450", 3)


@pytest.mark.parametrize(
    ("options", "option", "cause"),
    [
        ({"start": "112345678"}, "start", "1 appears more than once"),
        ({"start": "123456789"}, "start", "blank"),
        ({"start": "1 2 3 4 5 6 7 10 0"}, "start", "tile 8 is missing"),
        ({"start": "12345670"}, "start", "8 cells"),
        ({"start": "1 2 3 4 five 6 7 8 0"}, "start", "“five”"),
        ({"start": "10"}, "start", "has 2"),
        ({"start": FIFTEEN.replace(",", "")}, "start", "separate"),
        ({"goal": "1230"}, "goal", "4 cells"),
        ({"goal": "123456788"}, "goal", "8 appears more than once"),
        ({"start": "123\n405", "goal": "12\n34\n50"}, "goal", "rows"),
        ({"width": 4}, "width", "rows of 4"),
    ],
)
def test_a_bad_board_names_its_option_and_cause(options, option, cause):
    with pytest.raises(InputError, match=cause) as caught:
        solve("puzzle", **options)
    assert caught.value.option == option
