"""Commands that search, and print what they find."""

import json
from itertools import islice

from searchscope.cli.base import for_each_problem, output
from searchscope.cli.console import describe_run
from solver.family import prepare, run_search


@for_each_problem("solve")
def solve_command(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Search, and print the steps, the solution and the verdict."""
    run = run_search(prepare(kind, options))
    output(json.dumps(run.result()) if as_json else describe_run(run))
    return run.succeeded


@for_each_problem("steps")
def steps_command(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Search, and print each step as a line of JSON."""
    run = run_search(prepare(kind, options))
    lines = map(json.dumps, run.steps())
    while batch := list(islice(lines, 1000)):  # Batch the lines, since `output` flushes.
        output("\n".join(batch))
    return run.succeeded
