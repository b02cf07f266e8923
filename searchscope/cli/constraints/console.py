"""A constraint search as text for a terminal."""

from collections.abc import Iterator

from searchscope.cli.console import MAX_ROWS, describe_run, first_steps
from searchscope.explorer.constraints.narration import narrate
from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.run import ConstraintRun
from solver.constraints.writing import Writer
from solver.text.messages import msg


def _answers(run: ConstraintRun) -> Iterator[object]:
    if isinstance(run.search, ArcConsistency):
        writer = Writer(run.search.network)
        for variable, domain in enumerate(run.step(run.trace.steps).domains):
            yield f"{run.search.network.name(variable)}: {writer.values(variable, domain)}"
    for _, solution in zip(range(MAX_ROWS), run.solutions(), strict=False):
        yield " ".join(f"{variable}={value}" for variable, value in solution.items())
    if (more := len(run.trace.solved_at) - MAX_ROWS) > 0:
        yield msg("… and {more:,} more", more=more)


@describe_run.register
def _describe_run(run: ConstraintRun) -> str:
    work = msg(
        "{algorithm}. Assignments: {assignments:,}. Dead ends: {dead_ends:,}. "
        "Values removed: {removed:,}. Arcs taken: {revisions:,}. Time: {seconds:.3f} s."
    ).using(algorithm=run.search.full_title, seconds=run.trace.seconds, **run.work())
    steps = first_steps(run, lambda number: narrate(run.step(number)))
    return "\n".join(map(str, [steps, "", *_answers(run), run.verdict.reason, work]))
