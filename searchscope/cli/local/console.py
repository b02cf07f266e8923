"""A local search as text for a terminal."""

from functools import partial

from searchscope.cli.console import describe_run, first_steps, table
from searchscope.explorer.local.narration import narrate, trials_table
from solver.local.run import LocalRun
from solver.local.traces import Trials
from solver.text.messages import msg


@describe_run.register
def _describe_run(run: LocalRun) -> str:
    trace, problem = run.trace, run.problem
    if isinstance(trace, Trials):
        totals = trials_table(trace, trace.steps)
        lines: list[object] = [table([totals.headings, *(row.cells for row in totals.rows)]), ""]
    else:
        first, last = (problem.spell(trace.taken[each].state) for each in (0, -1))
        ends = msg("From {first} to {last}", first=first, last=last)
        lines = [first_steps(run, partial(narrate, run.search, trace)), "", ends]
    return "\n".join(map(str, [*lines, run.verdict.reason]))
