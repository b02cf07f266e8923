"""Results as text for a terminal."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from solver.messages import counted, excerpt, msg
from solver.run import Run

MOST_ROWS = 60


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in cells
    )


def _steps(run: Run) -> Iterator[object]:
    head = [msg("Step"), msg("Event"), msg("State"), "g", "h", msg("Frontier"), msg("Added")]
    rows = [
        [
            *(step[key] for key in ("step", "event", "state", "g", "h", "frontier_size")),
            excerpt("; ".join(step["added"]), 60),
        ]
        for step in islice(run.steps(), MOST_ROWS + 1)
    ]
    yield table([head, *rows])
    if (more := run.trace.steps - MOST_ROWS) > 0:
        yield msg("… and {more:,} more. `searchscope steps` lists them all.", more=more)


def _solution(run: Run) -> Iterator[object]:
    route, problem = run.verdict.route, run.problem
    if route is None:
        return
    moves = zip(["", *route.actions(problem)], route.names(problem), route.costs, strict=True)
    rows = [
        [move, excerpt(action, 60), state, problem.show(cost)]
        for move, (action, state, cost) in enumerate(islice(moves, MOST_ROWS + 1))
    ]
    yield ""
    yield table([[msg("Move"), msg("Action"), msg("State"), msg("Cost")], *rows])
    if (more := route.moves - MOST_ROWS) > 0:
        yield msg("… and {more:,} more. --json gives them all.", more=more)


def describe_run(run: Run) -> str:
    trace = run.trace
    counters = counted(
        "{algorithm}: {n:,} step, {expanded:,} expanded, {generated:,} generated, "
        "largest frontier {peak:,}, {seconds:.3f} s",
        "{algorithm}: {n:,} steps, {expanded:,} expanded, {generated:,} generated, "
        "largest frontier {peak:,}, {seconds:.3f} s",
        trace.steps,
        algorithm=run.search.title,
        expanded=trace.expanded_by[-1],
        generated=trace.generated_by[-1],
        peak=trace.frontier_size.max(),
        seconds=run.recording.seconds,
    )
    parts = [*_steps(run), *_solution(run), "", run.verdict.reason, *run.problem.warnings, counters]
    return "\n".join(map(str, parts))


def describe_audit(result: Mapping[str, Any]) -> str:
    parts = [result["reason"]]
    for faults in filter(None, (result["overestimates"], result["inconsistent_edges"])):
        parts.append(table([list(faults[0]), *(list(f.values()) for f in faults[:MOST_ROWS])]))
    return "\n\n".join(parts)


def describe_map(result: Mapping[str, Any]) -> str:
    levels = result["levels"]
    rows = [[depth, n, "#" * round(40 * n / max(levels))] for depth, n in enumerate(levels)]
    summary = msg(
        "States: {states:,}. Shortest solutions: {shortest_solutions:,}. Farthest: {names}",
        names=excerpt("; ".join(result["farthest"]), 200),
        **result,
    )
    return f"{table([[msg('Depth'), msg('States'), ''], *rows])}\n\n{summary}"
