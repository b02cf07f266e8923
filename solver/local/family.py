"""The family of local searches: it turns options into a search that is ready to run."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from solver.family import FAMILIES, PREVIEW_SECONDS, Family
from solver.local.algorithms import ALGORITHMS
from solver.local.problem import LocalProblem
from solver.local.rules import LIMITS, PARAMETERS, Rules
from solver.local.run import LocalRun
from solver.registry import discover
from solver.text.messages import msg


class LocalFamily(Family):
    name, title = "local", msg("Local search")
    problem_type, run_type = LocalProblem, LocalRun
    problems = discover("solver.local.problems", LocalProblem, "kind")
    algorithms, parameters, limits = ALGORITHMS, PARAMETERS, LIMITS
    # A lower step limit would change the outcomes of trials, so only time limits a preview.
    preview_limits = MappingProxyType({"max_seconds": PREVIEW_SECONDS})

    def rules_for(self, algorithm: object, asked: Mapping[str, Any], problem: object) -> Rules:
        return Rules(**asked)


LOCAL = LocalFamily()
FAMILIES.append(LOCAL)
