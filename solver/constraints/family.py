"""The family of constraint searches: it turns options into a search that is ready to run."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from solver.constraints.algorithms import ALGORITHMS
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.problem import ConstraintProblem
from solver.constraints.rules import LIMITS, PARAMETERS, Rules
from solver.constraints.run import ConstraintRun
from solver.family import FAMILIES, PREVIEW_SECONDS, PREVIEW_STEPS, Family
from solver.text.messages import msg


class ConstraintFamily(Family):
    name, title = "constraints", msg("Constraints")
    problem_type, run_type = ConstraintProblem, ConstraintRun
    algorithms, parameters, limits = ALGORITHMS, PARAMETERS, LIMITS
    preview_limits = MappingProxyType({"max_steps": PREVIEW_STEPS, "max_seconds": PREVIEW_SECONDS})

    def __init__(self) -> None:
        self.problems = {ConstraintProblem.kind: ConstraintProblem}

    def rules_for(
        self, algorithm: type[ConstraintSearch], asked: Mapping[str, Any], problem: object
    ) -> Rules:
        return Rules(**{"max_steps": algorithm.default_max_steps, **asked})


CONSTRAINTS = ConstraintFamily()
FAMILIES.append(CONSTRAINTS)
