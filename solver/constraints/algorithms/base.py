"""What all constraint searches share."""

from typing import ClassVar

from solver.constraints.language.limits import MAX_COMBINATIONS
from solver.constraints.log import Log
from solver.constraints.problem import ConstraintProblem
from solver.constraints.rules import SOLUTIONS, Rules
from solver.errors import InputError
from solver.family import BaseAlgorithm
from solver.text.messages import excerpt, msg


class ConstraintSearch(BaseAlgorithm):
    problem: ConstraintProblem
    rules: Rules
    default_max_steps: ClassVar[int] = Rules.max_steps
    counts_solutions: ClassVar[bool] = False

    def __init__(self, problem: ConstraintProblem, rules: Rules) -> None:
        super().__init__(problem, rules)
        self.network = problem.network

    def run(self, log: Log) -> None:
        raise NotImplementedError

    def ignores(self, option: str) -> bool:
        return not self.counts_solutions if option == SOLUTIONS.name else super().ignores(option)

    def refuse_large_constraints(self, option: str) -> None:
        """To revise an arc, arc consistency may have to try every combination of values."""
        for arc in self.network.arcs:
            if arc.combinations > MAX_COMBINATIONS:
                why = msg(
                    "“{constraint}” has {count:,} combinations of values, and arc consistency "
                    "takes up to {most:,}. Split it, as SEND + MORE does with carries, "
                    "or use forward checking."
                )
                told = {"constraint": excerpt(arc.relation.text), "count": arc.combinations}
                raise InputError(option, why.using(most=MAX_COMBINATIONS, **told))
