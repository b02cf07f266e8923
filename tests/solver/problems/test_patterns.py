import csv
import os
import pickle
import random
from collections import deque
from itertools import count
from pathlib import Path

import pytest

from solver import InputError, solve
from solver.algorithms.deepening import IDAStar
from solver.audit import audit_heuristic
from solver.problems.puzzle import Puzzle, fast_idastar, pattern_tables
from solver.problems.puzzle.pattern_tables import Pattern
from solver.problems.puzzle.patterns import Patterns
from solver.progress import watching
from tests.solver.checker import DIRECTIONS, check_puzzle, slide

IDA = {"algorithm": "idastar", "heuristic": "patterns"}
LONG = {"start": "0,11,10,9,8,7,6,5,4,3,1,2", "width": 4, **IDA}
IN_ORDER = ",".join(map(str, range(16)))
SHAPES = [(2, 2), (3, 2), (2, 3), (4, 2), (3, 3), (2, 5)]


def random_puzzle(rng, width, height):
    cells = width * height
    while True:
        start, goal = (",".join(map(str, rng.sample(range(cells), cells))) for _ in "ab")
        if not (puzzle := Puzzle(start, goal, width, "patterns")).obstacle():
            return puzzle


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEARCHSCOPE_CACHE", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    "pattern", [Pattern(3, 3, (1, 3, 4, 8)), Pattern(4, 2, (0, 1, 6)), Pattern(5, 5, (1, 24))]
)
def test_a_table_equals_a_plain_search_in_which_other_tiles_are_free(pattern):
    home = ["other"] * pattern.cells
    for tile, cell in enumerate(pattern.homes, 1):
        home[cell] = tile
    free = set(range(pattern.cells)) - set(pattern.homes)
    waiting = deque((0, (*home[:blank], 0, *home[blank + 1 :])) for blank in free)
    done, least = set(), {}
    while waiting:
        moves, board = waiting.popleft()
        if board in done:
            continue
        done.add(board)
        index = sum(board.index(n) * value for n, value in enumerate(pattern.place_values, 1))
        least.setdefault(index, moves)
        for after in filter(None, (slide(board, pattern.width, way) for way in DIRECTIONS)):
            if after[board.index(0)] == "other":
                waiting.appendleft((moves, after))
            else:
                waiting.append((moves + 1, after))
    table = pattern_tables.build(pattern, lambda placements: None)
    assert len(least) == pattern.placements
    assert {index: table[index] for index in least} == least


@pytest.mark.parametrize(("width", "height"), SHAPES[:4])
def test_h_is_admissible_and_at_least_manhattan_for_any_goal(width, height):
    rng = random.Random(width)
    for _ in range(3):
        puzzle = random_puzzle(rng, width, height)
        assert audit_heuristic(puzzle).soundness.admissible
        manhattan = Puzzle(puzzle.name(puzzle.start), puzzle.name(puzzle.goal), width)
        assert puzzle.estimate(puzzle.start) >= manhattan.estimate(puzzle.start)


def test_h_is_not_consistent_and_no_guarantee_assumes_so():
    puzzle = Puzzle("12345670", width=4, heuristic="patterns")
    assert audit_heuristic(puzzle).soundness == puzzle.soundness
    assert not puzzle.soundness.consistent
    assert not solve("puzzle", heuristic="patterns", reopen="off").result()["guaranteed"]


def test_a_board_and_its_reflection_have_the_larger_sum():
    puzzle, mirror = Puzzle("012345678", "012345678", heuristic="patterns"), b"\0\3\6\1\4\7\2\5\10"
    rng, differing = random.Random(1), 0
    for board in (bytes(rng.sample(range(9), 9)) for _ in range(50)):
        first, second = (sum(parts.values()) for parts in puzzle.patterns.parts(board))
        assert puzzle.estimate(board) == max(first, second)
        assert puzzle.estimate(bytes(mirror[board[c]] for c in mirror)) == max(first, second)
        differing += first != second
    assert differing


def test_every_shape_and_goal_splits_all_its_tiles_into_tables_of_bounded_size():
    for width in range(2, 13):
        for cells in range(2 * width, 26, width):
            for blank in (0, 1, cells // 2, cells - 1):
                goal = bytes((cell - blank) % cells for cell in range(cells))
                for split in Patterns(goal, width).splits:
                    tiles = b"".join(group.tiles for group in split.groups)
                    assert sorted(tiles) == list(range(1, cells))
                    assert all(group.pattern.entries <= 16**6 for group in split.groups)


def test_goals_with_the_blank_in_a_corner_share_three_tables():
    goals = bytes(range(16)), bytes([*range(1, 16), 0])
    used = {g.pattern for goal in goals for s in Patterns(goal, 4).splits for g in s.groups}
    assert sorted(len(pattern.homes) for pattern in used) == [3, 6, 6]


def test_tables_are_built_once_with_progress_and_do_not_travel(empty_cache):
    puzzle, told = Puzzle(heuristic="patterns"), []
    assert not puzzle.is_prepared()
    with watching(told.append):
        puzzle.prepare()
        copy = pickle.loads(pickle.dumps(puzzle))
        assert copy.is_prepared() and copy.estimate(copy.start) == 6
    assert told == sorted(told) and told[-2:] == [99, 100]
    assert len(pickle.dumps(puzzle)) < 9**4
    assert {path.suffix for path in empty_cache.glob("*/*")} == {".table"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[:-9],
        lambda data, other: data + b"\0",
        lambda data, other: data[:99] + b"\xff" + data[100:],
        lambda data, other: other,
    ],
)
def test_a_damaged_table_is_rebuilt(empty_cache, damage):
    Puzzle(heuristic="patterns").prepare()
    path, other, *_ = empty_cache.glob("*/*")
    sound = path.read_bytes()
    path.write_bytes(damage(sound, other.read_bytes()))
    pattern_tables._read.cache_clear()
    assert not Puzzle(heuristic="patterns").is_prepared()
    assert solve("puzzle", start="867254301", **IDA).result()["cost"] == 31
    assert path.read_bytes() == sound


def test_a_cache_that_cannot_be_written_is_named(empty_cache):
    (empty_cache / "patterns-1").touch()
    with pytest.raises(InputError, match="SEARCHSCOPE_CACHE"):
        solve("puzzle", **IDA)


@pytest.mark.parametrize(("width", "height"), SHAPES)
def test_the_fast_loop_equals_the_general_search(width, height, monkeypatch):
    rng, compared = random.Random(height), 0
    monkeypatch.setattr(fast_idastar, "RECORDED_STEPS", 1)
    monkeypatch.setattr(fast_idastar, "PAUSE_EVERY", 7)
    for puzzle in (random_puzzle(rng, width, height) for _ in range(6)):
        with monkeypatch.context() as patch:
            patch.setattr(fast_idastar.FastIDAStar, "record", IDAStar.record)
            whole = solve(puzzle, algorithm="idastar", max_steps=5000)
            trace = whole.trace
            # Limits at, and either side of, the end of each round and of the search.
            ends = [trace.joined(each.root) for each in trace.rounds[1:3]] + [trace.steps]
            limits = {end + near for end in ends for near in (-1, 0, 1)} - {-1}
            general = {n: solve(puzzle, algorithm="idastar", max_steps=n).result() for n in limits}
        for limit, expected in general.items():
            result = solve(puzzle, algorithm="idastar", max_steps=limit).result()
            same = expected.keys() - {"order", "seconds", "warnings"}
            assert {key: result[key] for key in same} == {key: expected[key] for key in same}
            compared += "rounds" in result
    assert compared


def test_a_long_search_keeps_its_first_steps_and_says_so():
    run = solve("puzzle", **LONG)
    result, recorded = run.result(), solve("puzzle", **LONG, max_depth=99).result()
    check_puzzle(result, LONG["start"], "1,2,3,4,5,6,7,8,9,10,11,0", 4)
    assert (result["optimal"], result["guaranteed"]) == ("proven", True)
    assert (result["steps"], result["path"]) == (recorded["steps"], recorded["path"])
    assert result["order"] == recorded["order"][: result["recorded_steps"]]
    assert [each["bound"] for each in result["rounds"]] == recorded["bounds"]
    assert "first 1,000 of" in result["warnings"][0]
    assert list(run.steps())[-1]["warning"] == result["warnings"][0]
    assert "rounds" not in recorded and not recorded["warnings"]


@pytest.mark.parametrize(
    "change",
    [
        {"successors": "reversed"},
        {"goal_test": "generate"},
        {"repeats": "none"},
        {"max_cost": 3},
        {"algorithm": "astar"},
        {"heuristic": "manhattan"},
    ],
)
def test_only_the_fast_search_has_no_step_limit(change):
    assert solve("puzzle", **IDA).search.rules.max_steps is None
    assert solve("puzzle", **IDA | change).search.rules.max_steps == 500_000


def test_the_time_limit_stops_the_fast_loop(monkeypatch):
    monkeypatch.setattr(fast_idastar, "PAUSE_EVERY", 100)
    monkeypatch.setattr(fast_idastar, "perf_counter", count(step=0.1).__next__)
    result = solve("puzzle", **LONG, max_seconds="1.002").result()
    assert (result["outcome"], result["path"]) == ("stopped", [])
    assert f"time limit of 1.002 s, after {result['steps']:,} steps" in result["reason"]
    assert result["steps"] > result["recorded_steps"]


def test_breadth_first_on_the_fifteen_puzzle_says_why_it_stopped():
    start = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"
    result = solve("puzzle", start=start, goal=IN_ORDER, algorithm="bfs", max_steps=4).result()
    assert result["outcome"] == "stopped"
    assert "only 2 moves deep among at least 10,461,394,944,000" in result["reason"]


@pytest.mark.skipif("SEARCHSCOPE_SAMPLES" not in os.environ, reason="needs the public samples")
def test_some_of_korfs_boards():
    with Path(os.environ["SEARCHSCOPE_SAMPLES"], "korf100.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in (rows[0], rows[1], rows[11]):
        result = solve("puzzle", start=row["tiles"], goal=IN_ORDER, **IDA).result()
        check_puzzle(result, row["tiles"].replace(" ", ","), IN_ORDER, 4)
        assert (result["cost"], result["optimal"]) == (int(row["optimal_length"]), "proven")
