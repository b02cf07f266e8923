"""Which variable to assign next, and in which order to try its values."""

from collections.abc import Sequence

from solver.constraints.domains import Assignment, Domain, size
from solver.constraints.network import Network
from solver.constraints.rules import VariableOrder

# Python 3.11 is slow to look up the member of an enum.
AS_LISTED = VariableOrder.LISTED


def degree(network: Network, variable: int, assignment: Assignment) -> int:
    """How many of its neighbours are unassigned."""
    return sum(assignment[neighbour] is None for neighbour in network.neighbours[variable])


def with_fewest_values(legal: Sequence[Domain], assignment: Assignment) -> list[int]:
    unassigned = [variable for variable, value in enumerate(assignment) if value is None]
    fewest = min(size(legal[variable]) for variable in unassigned)
    return [variable for variable in unassigned if size(legal[variable]) == fewest]


def next_variable(
    order: VariableOrder, network: Network, legal: Sequence[Domain], assignment: Assignment
) -> int:
    if order is AS_LISTED:
        return assignment.index(None)
    candidates = with_fewest_values(legal, assignment)
    if order is VariableOrder.MRV:
        return candidates[0]
    return max(candidates, key=lambda variable: degree(network, variable, assignment))


def after_assigning(
    network: Network, variable: int, legal: Sequence[Domain], assignment: Assignment
) -> list[Domain]:
    """Each variable's legal values, now that `assignment` has a value for one more variable."""
    narrowed = list(legal)
    for neighbour, values, _ in network.clashes_after(variable, assignment):
        if assignment[neighbour] is None:
            narrowed[neighbour] &= ~values
    return narrowed


def ruled_out(
    network: Network, variable: int, value: int, legal: Sequence[Domain], assignment: Assignment
) -> int:
    """How many legal values of its unassigned neighbours this value would rule out."""
    supposed = [*assignment[:variable], value, *assignment[variable + 1 :]]
    narrowed = after_assigning(network, variable, legal, supposed)
    return sum(map(size, legal)) - sum(map(size, narrowed))
