"""Memory as the allocator counts it, so that nothing is left out."""

import gc
import pickle
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from bench.answers import agree
from bench.pictures import LARGE
from bench.races import HARDEST_BOARD
from bench.table import Goal, Row, duration, size
from bench.timing import fastest
from searchscope.scenes import scene_for
from searchscope.scenes.base import Focus
from solver import Puzzle, Run, solve
from solver.analysis.step import Step


def _allocated(work: Callable[[], object]) -> tuple[int, int]:
    """The bytes that the result of some work holds, and the most that were held on the way."""
    gc.collect()
    tracemalloc.start()
    try:
        _result = work()
        gc.collect()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def _in_use(run: Run, sent: bytes) -> Run:
    """The run as a server holds it: sent by a worker, drawn, and with every index built."""
    held = Run(run.search, pickle.loads(sent), run.verdict)
    held.trace.copies(run.problem.start)
    held.trace.expansions  # noqa: B018
    scene_for(run.problem).draw(Focus.of_step(Step(held.search, held.trace, held.trace.steps), 2))
    return held


def _trace_row(title: str, run: Run) -> Row:
    sent = pickle.dumps(run.trace)
    _in_use(run, sent)  # What the scene keeps about the problem is not the trace's.
    held, _ = _allocated(lambda: _in_use(run, sent))
    states, _ = _allocated(partial(pickle.loads, pickle.dumps(run.trace.states)))
    # The list that points to the states counts as the trace's.
    besides = held - states + sys.getsizeof(run.trace.states)
    ours = f"{size(besides)} for {run.generated:,} nodes, and {size(held - besides)} of states"
    each = besides / run.generated
    return Row(f"Trace of {title}", ours, "", "", each, " bytes a node", Goal("under", 40))


def traces() -> Iterator[Row]:
    yield _trace_row(f"A* on {HARDEST_BOARD}", solve("puzzle", start=HARDEST_BOARD))
    for title, kind, options, _ in LARGE:
        yield _trace_row(title, solve(kind, **options))


def _roads(towns: int) -> dict[str, object]:
    """A ring of towns, with a road from every other one to the town after next."""
    length = partial(Random(1).randint, 50, 150)
    pairs = [(a, a + 1) for a in range(towns)] + [(a, a + 2) for a in range(0, towns, 2)]
    roads = [f"T{a} -- T{b % towns} {length()}" for a, b in pairs]
    return {"text": "\n".join([*roads, "start = T0", f"goal = T{towns // 2}"])}


def _scrambled(side: int) -> dict[str, object]:
    puzzle = Puzzle(",".join(map(str, range(side * side))))
    return {"start": puzzle.name(puzzle.shuffled(Random(1)))}


def _time_and_peak(kind: str, options: dict[str, Any]) -> str:
    seconds, outcome = fastest(lambda: solve(kind, **options).verdict.outcome)
    agree(kind, outcome, "found")
    _, peak = _allocated(lambda: solve(kind, **options))
    return f"{duration(seconds)}, {size(peak)}"


def tenfold() -> Iterator[Row]:
    grid, river = {"example": "random"}, {"boat": 4}
    sizes: list[tuple[str, str, dict[str, Any], str, dict[str, Any]]] = [
        ("graph", "200 towns", _roads(200), "20 towns", _roads(20)),
        ("grid", "310×310", {**grid, "size": 310}, "31×31", grid),
        ("puzzle", "5×5, the largest allowed", _scrambled(5), "3×3", _scrambled(3)),
        ("river", "30 couples, boat for 4", {**river, "couples": 30}, "3 couples", river),
        (
            "river",
            "10,000 couples",
            {**river, "couples": 10_000},
            "1,000",
            {**river, "couples": 1000},
        ),
        (
            "sudoku",
            "10 fillings of a blank grid",
            {"start": "0" * 81, "solutions": 10},
            "1",
            {"start": "0" * 81},
        ),
        ("knight", "16×16, the largest allowed", {"size": 16}, "8×8", {}),
    ]
    for kind, large_title, large, usual_title, usual in sizes:
        work = f"Time and peak memory: {kind}, {large_title}"
        yield Row(work, _time_and_peak(kind, large), usual_title, _time_and_peak(kind, usual))
