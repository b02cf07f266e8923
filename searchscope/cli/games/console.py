"""A game search as text for a terminal."""

from collections.abc import Iterator

from searchscope.cli.console import MAX_ROWS, describe_run, steps_left_out, table
from solver.games.recording.base import Status
from solver.games.recording.depth_first import DepthFirstStep
from solver.games.run import GameRun
from solver.games.values import show
from solver.text.messages import counted, excerpt, msg


def _steps(run: GameRun) -> Iterator[object]:
    prunes, rows = run.search.prunes, []
    for step in map(run.step, range(1, min(run.trace.steps, MAX_ROWS) + 1)):
        node, depth = step.node, step.node.depth
        rows.append([step.number, step.event, depth, node.label, node.known or ""])
        if prunes and isinstance(step, DepthFirstStep):
            cut = (str(c.label) for c in node.in_search_order() if c.status is Status.PRUNED)
            rows[-1] += [*map(show, step.windows[-1][:2]), excerpt(" ".join(cut), 60)]
    value = msg("Mean") if run.search.samples else msg("Value")
    head = [msg("Step"), msg("Event"), msg("Depth"), msg("Node"), value]
    yield table([[*head, *["α", "β", msg("Pruned")] * prunes], *rows])
    yield from steps_left_out(run)


@describe_run.register
def _describe_run(run: GameRun) -> str:
    last, lines = run.step(run.trace.steps), [*_steps(run), ""]
    if moves := [f"{each.label}: {each.known}" for each in last.root.children if each.known]:
        lines.append(msg("Moves: {moves}", moves=excerpt(", ".join(moves), 400)))
    if run.verdict.line:
        line = " → ".join(str(node.label) for node in last.best_line())
        lines.append(msg("Best play: {line}", line=excerpt(line, 400)))
    counters = counted(
        "{algorithm}: {n:,} step, {visited:,} visited, {leaves:,} evaluated, {seconds:.3f} s",
        "{algorithm}: {n:,} steps, {visited:,} visited, {leaves:,} evaluated, {seconds:.3f} s",
        run.trace.steps,
        algorithm=run.search.full_title,
        visited=last.visited,
        leaves=last.leaves,
        seconds=run.trace.seconds,
    )
    told = (run.verdict.reason, run.search.evaluation, *run.warnings, counters)
    return "\n".join(map(str, [*lines, *filter(None, told)]))
