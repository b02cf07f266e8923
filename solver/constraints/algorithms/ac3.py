"""AC-3 on its own: it narrows the domains until every arc is consistent, and assigns nothing."""

from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.algorithms.inference import apply_unary_constraints, revise_arcs
from solver.constraints.log import Event, Log
from solver.constraints.problem import ConstraintProblem
from solver.constraints.rules import Rules
from solver.text.messages import msg


class ArcConsistency(ConstraintSearch):
    name, title, position = "ac3", msg("AC-3"), 2

    def __init__(self, problem: ConstraintProblem, rules: Rules) -> None:
        super().__init__(problem, rules)
        self.refuse_large_constraints("algorithm")

    def run(self, log: Log) -> None:
        network = self.network
        domains, assignment = network.full_domains(), network.nothing_assigned()
        last_change = apply_unary_constraints(network, domains, log)
        before = domains.copy()
        for _ in revise_arcs(network, network.joining_arcs, domains, assignment, log):
            step = log.step(Event.REVISE, last_change)
            if domains != before:
                before, last_change = domains.copy(), step
