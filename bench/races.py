"""Our searches, recording as they go, beside the peers'."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from bench.answers import SAMPLES, agree, sample
from bench.peers import ask
from bench.table import Goal, Row, duration, time_ratio
from bench.timing import Timed, fastest
from solver import GridProblem, Problem, Puzzle, solve
from solver.constraints.expressions import Value
from solver.constraints.run import ConstraintRun
from solver.family import prepare
from solver.problems.grid.maps import random_map

HARDEST_BOARD = "867254301"
KORF_GOAL = " ".join(map(str, range(16)))
NO_SAMPLES = f"not measured: set `{SAMPLES}`"


def cost(problem: str | Problem[int], **options: object) -> float | None:
    run = solve(problem, **options)
    return run.problem.amount(run.verdict.path.cost) if run.verdict.path else None


def race(work: str, ours: Timed, peer: str, theirs: Timed, least: float | None = None) -> Row:
    agree(f"{work}, against {peer}", ours.answer, theirs.answer)
    times = duration(ours.seconds), peer, duration(theirs.seconds)
    goal = Goal("at least", least) if least else None
    return Row(work, *times, theirs.seconds / ours.seconds, "× as fast", goal)


def puzzle_astar() -> Iterator[Row]:
    work, tiles = f"A*, Manhattan, {HARDEST_BOARD}", list(map(int, HARDEST_BOARD))
    ours = fastest(lambda: cost("puzzle", start=HARDEST_BOARD))
    yield race(work, ours, "simpleai", ask("simpleai", "manhattan", tiles), 50)
    yield race(work, ours, "slidingpuzzle", ask("slidingpuzzle", "manhattan", tiles), 15)


def puzzle_bfs() -> Iterator[Row]:
    ours = fastest(lambda: cost("puzzle", start=HARDEST_BOARD, algorithm="bfs"))
    theirs = ask("slidingpuzzle", "bfs", list(map(int, HARDEST_BOARD)))
    yield race(f"Breadth-first, {HARDEST_BOARD}", ours, "slidingpuzzle", theirs, 5)


def _grid(algorithm: str, title: str, least: float) -> Iterator[Row]:
    work, rows = f"{title}, 512×512 grid", random_map(512, Decimal(20), 1)
    ours = fastest(lambda: cost(GridProblem(rows, moves=4), algorithm=algorithm))
    for peer, goal in (("networkx", least), ("pathfinding", None), ("rustworkx", None)):
        yield race(work, ours, peer, ask(peer, algorithm, rows), goal)


grid_astar = partial(_grid, "astar", "A*", 3)
grid_ucs = partial(_grid, "ucs", "Uniform-cost", 1)


def _filled(puzzle: str) -> str | None:
    run = solve("sudoku", start=puzzle)
    return run.problem.name(run.verdict.path.states[-1]) if run.verdict.path else None


def sudoku() -> Iterator[Row]:
    work, known = "Sudoku, all of `sudoku.tsv`", sample("sudoku.tsv")
    if not known:
        yield Row(work, NO_SAMPLES)
        return
    puzzles = [each["puzzle"].replace(".", "0") for each in known]
    ours = fastest(lambda: [_filled(puzzle) for puzzle in puzzles])
    agree(work, ours.answer, [each["solution"] for each in known])
    yield race(work, ours, "py-sudoku", ask("sudoku", "solve", puzzles), 5)


def _korf(work: str, boards: list[dict[str, str]]) -> Timed:
    Puzzle(KORF_GOAL, KORF_GOAL, heuristic="patterns").prepare()
    moves = partial(
        cost, "puzzle", goal=KORF_GOAL, algorithm="idastar", heuristic="patterns", max_seconds=300
    )
    ours = fastest(lambda: [moves(start=board["tiles"]) for board in boards])
    agree(work, ours.answer, [int(board["optimal_length"]) for board in boards])
    return ours


def korf12() -> Iterator[Row]:
    work, boards = "Korf's 12th board, IDA* with patterns", sample("korf100.tsv")[11:12]
    if not boards:
        yield Row(work, NO_SAMPLES)
        return
    seconds, [moves] = _korf(work, boards)
    # Turned half round and renumbered, it is the same puzzle with the peer's goal.
    tiles = [-int(tile) % 16 for tile in reversed(boards[0]["tiles"].split())]
    theirs = ask("slidingpuzzle", "linear_conflict", tiles)
    yield race(work, Timed(seconds, moves), "slidingpuzzle A*", theirs, 50)


def korf100() -> Iterator[Row]:
    work, boards = "All of `korf100.tsv`", sample("korf100.tsv")
    if not boards:
        yield Row(work, NO_SAMPLES)
        return
    yield Row(work, f"{duration(_korf(work, boards).seconds)}, all {len(boards)} lengths right")


def tictactoe() -> Iterator[Row]:
    # Each run builds the game anew, so no position is cached from the run before.
    ours = fastest(lambda: solve("tictactoe", algorithm="minimax").result()["move"])
    yield race("Minimax, all of tic-tac-toe", ours, "aima3", ask("aima3", "tictactoe"), 2.5)


def queens() -> Iterator[Row]:
    def placings() -> list[dict[str, Value]]:
        options = {"example": "queens", "size": 10, "inference": "forward", "solutions": "all"}
        return list(ConstraintRun.of(prepare("csp", options)).solutions())

    work, (seconds, found) = "Forward checking, all 724 placings of ten queens", fastest(placings)
    agree(work, len(found), 724)
    ours = Timed(seconds, sorted(list(rows.values()) for rows in found))
    yield race(work, ours, "python-constraint2", ask("constraint", "queens", 10), 2)


def _crossing_seconds(couples: int) -> float:
    seconds, crossings = fastest(lambda: cost("river", couples=couples, boat=4))
    agree(f"River, {couples} couples", crossings, 2 * couples - 3)
    return seconds


def river() -> Iterator[Row]:
    many, few = _crossing_seconds(1000), _crossing_seconds(100)
    yield time_ratio("River, boat for 4, 1,000 couples", many, "100 couples", few, 15)
