"""The commands that examine a whole space."""

import json

from searchscope.cli.base import for_each_problem, output
from searchscope.cli.paths.console import describe_audit, describe_map
from solver import audit_heuristic, map_space
from solver.family import prepare


@for_each_problem("audit", family="paths")
def audit_command(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Check the heuristic against the true remaining cost at every state."""
    problem = prepare(kind, options).problem
    audit = audit_heuristic(problem)
    result = audit.result(problem)
    output(json.dumps(result) if as_json else describe_audit(result))
    return audit.soundness is not None


@for_each_problem("map", family="paths")
def map_command(kind: str, options: dict[str, str], as_json: bool) -> bool:
    """Count the states at each depth, over the whole problem."""
    problem = prepare(kind, options).problem
    result = map_space(problem).result(problem)
    output(json.dumps(result) if as_json else describe_map(result))
    return True
