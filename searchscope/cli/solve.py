"""Commands that search, and print what they find."""

import json
from itertools import islice

from searchscope.cli.base import for_each_problem, output
from searchscope.cli.console import describe_audit, describe_map, describe_run
from solver.audit import audit_heuristic
from solver.path_search import prepare
from solver.run import Run, solve
from solver.space_map import map_space


def _found(run: Run) -> bool:
    return run.verdict.outcome == "found"


@for_each_problem("solve")
def _solve(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Search, and print the steps, the solution and the verdict."""
    run = solve(kind, **options)
    output(json.dumps(run.result()) if as_json else describe_run(run))
    return _found(run)


@for_each_problem("steps")
def _steps(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Search, and print each step as a line of JSON."""
    run = solve(kind, **options)
    lines = map(json.dumps, run.steps())
    while batch := list(islice(lines, 1000)):  # Each call of `output` flushes.
        output("\n".join(batch))
    return _found(run)


@for_each_problem("audit")
def _audit(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check the heuristic against the true remaining cost at every state."""
    problem = prepare(kind, options).problem
    audit = audit_heuristic(problem)
    result = audit.result(problem)
    output(json.dumps(result) if as_json else describe_audit(result))
    return audit.soundness is not None


@for_each_problem("map")
def _map(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Walk the whole space, and count its states at each depth."""
    problem = prepare(kind, options).problem
    result = map_space(problem).result(problem)
    output(json.dumps(result) if as_json else describe_map(result))
    return True


COMMANDS = [_solve, _steps, _audit, _map]
