"""Backtracking: depth-first search that assigns one variable at a time."""

from collections.abc import Iterable, Iterator, Sequence

from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.algorithms.inference import (
    apply_unary_constraints,
    remove_clashes,
    revise_arcs,
)
from solver.constraints.algorithms.ordering import after_assigning, next_variable, ruled_out
from solver.constraints.domains import Assignment, Domain, only, values_in
from solver.constraints.log import Event, Log
from solver.constraints.network import Arc
from solver.constraints.problem import ConstraintProblem
from solver.constraints.rules import INFERENCE, Inference, Rules, ValueOrder
from solver.family import Contrast
from solver.text.messages import msg

# Python 3.11 is slow to look up the member of an enum.
ASSIGN, REFUTED, BACKTRACK = Event.ASSIGN, Event.REFUTED, Event.BACKTRACK
AS_LISTED = ValueOrder.LISTED


class Backtracking(ConstraintSearch):
    name, title, position = "backtracking", msg("Backtracking"), 1
    parameters = ("inference", "variables", "values")
    counts_solutions = True

    def __init__(self, problem: ConstraintProblem, rules: Rules) -> None:
        super().__init__(problem, rules)
        self.infer = {
            Inference.NONE: self.note_clashes,
            Inference.FORWARD: self.forward_check,
            Inference.MAC: self.maintain_arc_consistency,
        }[rules.inference]
        if rules.inference is Inference.MAC:
            self.refuse_large_constraints(INFERENCE.name)

    def run(self, log: Log) -> None:
        network, wanted = self.network, self.rules.solutions or 1
        legal, assignment = network.full_domains(), network.nothing_assigned()
        node = apply_unary_constraints(network, legal, log)
        if self.rules.inference is Inference.MAC and all(legal):
            self.make_arcs_consistent(network.joining_arcs, legal, assignment, log)
            node = log.step(Event.PROPAGATE, node)
        if not all(legal):
            return
        for found, _ in enumerate(self.backtrack(legal, assignment, node, log), 1):
            if found == wanted:
                return

    def backtrack(
        self, legal: list[Domain], assignment: Assignment, parent: int, log: Log
    ) -> Iterator[Assignment]:
        """Yields each solution that extends the assignment. `parent` is the step that made it."""
        variable = next_variable(self.rules.variables, self.network, legal, assignment)
        for value in self.order_values(variable, legal, assignment, log):
            narrowed = legal.copy()
            assignment[variable], narrowed[variable] = value, only(value)
            if not self.infer(variable, narrowed, assignment, log):
                log.step(REFUTED, parent, variable, value)
            elif None in assignment:
                node = log.step(ASSIGN, parent, variable, value)
                yield from self.backtrack(narrowed, assignment, node, log)
            else:
                log.step(Event.SOLUTION, parent, variable, value)
                yield assignment
            assignment[variable] = None
        log.step(BACKTRACK if legal[variable] else Event.DEAD_END, parent, variable)

    def order_values(
        self, variable: int, legal: Sequence[Domain], assignment: Assignment, log: Log
    ) -> Sequence[int]:
        values = values_in(legal[variable])
        if self.rules.values is AS_LISTED:
            return values
        harm = {}
        for value in values:
            log.check_time()
            harm[value] = ruled_out(self.network, variable, value, legal, assignment)
        return sorted(values, key=harm.__getitem__)

    # Each of the next three narrows the legal values, and says whether the search should go on.

    def note_clashes(
        self, variable: int, legal: list[Domain], assignment: Assignment, log: Log
    ) -> bool:
        """With no inference, a variable that has no legal value is only noticed in its turn."""
        legal[:] = after_assigning(self.network, variable, legal, assignment)
        return True

    def forward_check(
        self, variable: int, legal: list[Domain], assignment: Assignment, log: Log
    ) -> bool:
        remove_clashes(self.network.clashes_after(variable, assignment), legal, assignment, log)
        return all(legal)

    def maintain_arc_consistency(
        self, variable: int, legal: list[Domain], assignment: Assignment, log: Log
    ) -> bool:
        self.make_arcs_consistent(self.network.arcs_to[variable], legal, assignment, log)
        return all(legal)

    def make_arcs_consistent(
        self, arcs: Iterable[Arc], domains: list[Domain], assignment: Assignment, log: Log
    ) -> None:
        for _ in revise_arcs(self.network, arcs, domains, assignment, log):
            log.check_limits()

    @property
    def contrast(self) -> Contrast:
        other = Inference.FORWARD if self.rules.inference is Inference.NONE else Inference.NONE
        return Contrast(msg("Compare inference"), {"inference": other})
