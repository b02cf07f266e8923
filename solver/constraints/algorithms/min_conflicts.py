"""Min-conflicts: it starts with every variable assigned, and repairs one at a time."""

from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.domains import Assignment, only, values_in
from solver.constraints.log import Log
from solver.constraints.network import Network, Relation
from solver.running.dice import Dice
from solver.text.messages import msg


def conflicts_by_value(network: Network, variable: int, assignment: Assignment) -> list[int]:
    """How many relations each of the variable's values would break."""
    conflicts = [0] * len(network.variables[variable].values)
    for arc in network.arcs_from[variable]:
        for value in values_in(arc.clashes(assignment)):
            conflicts[value] += 1
    return conflicts


def broken_by(network: Network, variable: int, assignment: Assignment) -> list[Relation]:
    value = only(assignment[variable] or 0)
    return [arc.relation for arc in network.arcs_from[variable] if arc.clashes(assignment) & value]


def all_broken(network: Network, assignment: Assignment) -> list[Relation]:
    variables = range(len(assignment))
    return list({r: None for each in variables for r in broken_by(network, each, assignment)})


class MinConflicts(ConstraintSearch):
    name, title, position = "min-conflicts", msg("Min-conflicts"), 3
    parameters = ("seed",)
    default_max_steps = 10_000

    def run(self, log: Log) -> None:
        network, dice = self.network, Dice(self.rules.seed)
        assignment: Assignment = [dice.roll(0, len(v.values) - 1) for v in network.variables]
        broken = set(all_broken(network, assignment))
        log.started_from(assignment, len(broken))
        while broken:
            variable = dice.pick(sorted({each for relation in broken for each in relation.scope}))
            conflicts = conflicts_by_value(network, variable, assignment)
            fewest = min(conflicts)
            value = dice.pick([each for each, count in enumerate(conflicts) if count == fewest])
            broken.difference_update(broken_by(network, variable, assignment))
            assignment[variable] = value
            broken.update(broken_by(network, variable, assignment))
            log.repaired(variable, value, len(broken))
