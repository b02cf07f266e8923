"""Inference removes values that can be in no solution. Each function narrows `domains` in place."""

from collections.abc import Iterable, Iterator

from solver.constraints.domains import Assignment, Domain
from solver.constraints.log import ROOT, ArcQueue, Event, Log
from solver.constraints.network import Arc, Clash, Network, clashes_along


def remove_clashes(
    clashes: Iterable[Clash], domains: list[Domain], assignment: Assignment, log: Log
) -> None:
    """Given the clashes of the value that was just assigned, this is forward checking."""
    for variable, values, arc in clashes:
        if assignment[variable] is None and (removed := domains[variable] & values):
            domains[variable] -= removed
            log.removed((arc, removed))


def apply_unary_constraints(network: Network, domains: list[Domain], log: Log) -> int:
    """Node consistency. It takes a step if there are such constraints, and gives the last step."""
    if not network.unary_arcs:
        return ROOT
    assignment = network.nothing_assigned()
    remove_clashes(clashes_along(network.unary_arcs, assignment), domains, assignment, log)
    return log.step(Event.RESTRICT, ROOT)


def revise_arcs(
    network: Network, arcs: Iterable[Arc], domains: list[Domain], assignment: Assignment, log: Log
) -> Iterator[Arc]:
    """AC-3, starting from some arcs. It pauses after each, and ends early at an empty domain."""
    queue = ArcQueue(log, (arc for arc in arcs if assignment[arc.variable] is None))
    while queue and all(domains):
        arc = queue.pop()
        if unsupported := arc.unsupported(domains):
            domains[arc.variable] -= unsupported
            log.removed((arc.number, unsupported))
            for affected in network.arcs_to[arc.variable] if domains[arc.variable] else ():
                # The removed values supported nothing in this relation, so its arcs are unharmed.
                if affected.relation is not arc.relation and assignment[affected.variable] is None:
                    queue.add(affected)
        log.revised(queue)
        yield arc
