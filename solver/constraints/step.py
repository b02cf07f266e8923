"""The assignment, the domains and the queue of arcs, as they stood after one step."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.algorithms.min_conflicts import all_broken
from solver.constraints.domains import Assignment, Domain, only, values_in
from solver.constraints.log import ASSIGNMENTS, Event, Record, Revision, Trace
from solver.constraints.network import Arc, Constraint, Relation


class Removal(NamedTuple):
    arc: Arc
    values: Domain


class Cause(NamedTuple):
    """Why some values of a variable cannot be used."""

    variable: int
    values: Domain
    constraint: str
    others: tuple[int, ...]
    """The constraint's other variables."""


class Step:
    def __init__(
        self, search: ConstraintSearch, trace: Trace, number: int, revised: int | None = None
    ) -> None:
        """With `revised`, only that many of the step's revisions have been done."""
        self.search, self.network, self.trace, self.number = search, search.network, trace, number
        *earlier, own = trace.chain(number)
        self.all_revisions, self.is_part = own.revisions, revised is not None
        self.is_whole = revised is None or revised >= len(own.revisions)
        if not self.is_whole:
            done = own.revisions[:revised]
            end = trace.revision(done[-1]).removals_end if done else own.removals.start
            event = Event.ASSIGN if own.event in ASSIGNMENTS else own.event
            own = own._replace(event=event, revisions=done, removals=range(own.removals.start, end))
        self.record, self.chain = own, [*earlier, own]
        self.event, self.variable, self.value = own.event, own.variable, own.value
        self.assignments = bisect_right(trace.assigned_at, number)
        self.dead_ends = bisect_right(trace.dead_ends_at, number - (not self.is_whole))
        self.solutions = bisect_right(trace.solved_at, number)

    @property
    def is_repairing(self) -> bool:
        """Whether the search is min-conflicts, in which every variable always has a value."""
        return bool(self.trace.first_assignment)

    @property
    def is_solution(self) -> bool:
        return self.event is Event.SOLUTION or (self.is_repairing and not self.broken)

    @cached_property
    def path(self) -> list[Record]:
        """The assignments that are in force, in the order in which backtracking made them."""
        return [record for record in self.chain if record.event in ASSIGNMENTS]

    @cached_property
    def assignment(self) -> Assignment:
        values = self.trace.assignment(self.number)
        return [values.get(variable) for variable in range(len(self.network.variables))]

    @cached_property
    def previous(self) -> "Step":
        return Step(self.search, self.trace, max(0, self.number - 1))

    @cached_property
    def before(self) -> "Step":
        """The step that this one builds on, from which its variable and value were chosen."""
        return Step(self.search, self.trace, max(0, self.record.parent))

    def removals_in(self, numbers: range) -> list[Removal]:
        pairs = map(self.trace.removal, numbers)
        return [Removal(self.network.arcs[arc], values) for arc, values in pairs]

    @cached_property
    def removals(self) -> list[Removal]:
        return self.removals_in(self.record.removals)

    @cached_property
    def ruled_out(self) -> list[Removal]:
        """What the step removed, or at a dead end, the values that it found illegal."""
        return self.clashes(self.variable) if self.event is Event.DEAD_END else self.removals

    def history(self) -> Iterator[tuple[Record, list[Domain]]]:
        """Each record of the chain with the domains after it, which are narrowed in place."""
        domains = self.network.full_domains()
        for record in self.chain:
            if record.event in ASSIGNMENTS:
                domains[record.variable] = only(record.value)
            for arc, values in self.removals_in(record.removals):
                domains[arc.variable] -= values
            yield record, domains

    @cached_property
    def domains(self) -> list[Domain]:
        *_, (_, domains) = self.history()
        return domains

    @cached_property
    def legal(self) -> list[Domain]:
        """The values of each domain that agree with what is assigned."""
        variables = range(len(self.domains))
        return [self.network.legal_values(v, self.domains, self.assignment) for v in variables]

    @property
    def emptied(self) -> list[int]:
        """The variables that make this step a dead end."""
        if self.event is Event.DEAD_END:
            return [self.variable]
        return [variable for variable, domain in enumerate(self.domains) if not domain]

    @cached_property
    def broken(self) -> list[Relation]:
        return all_broken(self.network, self.assignment) if self.is_repairing else []

    @cached_property
    def _revised_against(self) -> dict[Removal, Domain]:
        """For each removal, the other variable's domain at that time. It may have shrunk since."""
        domains, found = self.domains.copy(), {}
        for removal in reversed(self.removals):
            domains[removal.arc.variable] |= removal.values
            if removal.arc.others:
                found[removal] = domains[removal.arc.others[0]]
        return found

    def _blamed(self, removal: Removal, value: int) -> Sequence[Constraint]:
        """Of the constraints on a pair, the first that rules a value out alone, or else all."""
        arc, variables = removal.arc, self.network.variables
        constraints = arc.relation.constraints
        if len(constraints) == 1:
            return constraints
        own, [other] = {arc.variable: variables[arc.variable].values[value]}, arc.others
        domain = self._revised_against.get(removal, self.domains[other])
        pairs = [own | {other: each} for each in variables[other].spell(domain)]
        alone = (c for c in constraints if not any(map(c.test.evaluate, pairs)))
        return [*alone][:1] or constraints

    def causes(self, removal: Removal) -> list[Cause]:
        """The removal, divided among the constraints that explain it."""
        arc, groups = removal.arc, dict[str, Domain]()
        for value in values_in(removal.values):
            text = ", ".join(constraint.text for constraint in self._blamed(removal, value))
            groups[text] = groups.get(text, 0) | only(value)
        return [Cause(arc.variable, values, text, arc.others) for text, values in groups.items()]

    def clashes(self, variable: int) -> list[Removal]:
        """The values of its domain that are illegal, each with the first arc that makes it so."""
        unexplained, found = self.domains[variable], []
        for arc in self.network.arcs_from[variable]:
            if values := unexplained & arc.clashes(self.assignment):
                found.append(Removal(arc, values))
                unexplained -= values
        return found

    @cached_property
    def revision(self) -> Revision | None:
        """The latest revision of this step."""
        revisions = self.record.revisions
        return self.trace.revision(revisions[-1]) if revisions else None

    def arcs_in(self, start: int, stop: int) -> list[Arc]:
        return [self.network.arcs[number] for number in self.trace.enqueued[start:stop]]

    def revised(self, number: int) -> tuple[Arc, Domain]:
        """The arc of one of this step's revisions, and the values that it removed."""
        revision, is_first = self.trace.revision(number), number == self.all_revisions.start
        start = (
            self.record.removals.start if is_first else self.trace.revision(number - 1).removals_end
        )
        removed = self.removals_in(range(start, revision.removals_end))
        return self.network.arcs[self.trace.arc_revised(number)], sum(r.values for r in removed)

    @property
    def last_arc(self) -> Arc | None:
        """The arc just revised, if the view is of one revision and not of a whole propagation."""
        is_of_one = self.is_part or self.event is Event.REVISE
        return self.revised(self.record.revisions[-1])[0] if is_of_one and self.revision else None

    @cached_property
    def queue(self) -> list[Arc]:
        """The arcs that are waiting."""
        if self.revision:
            return self.arcs_in(self.revision.place + 1, self.revision.tail)
        if self.all_revisions:
            first = self.trace.revision(self.all_revisions[0])
            return self.arcs_in(first.place, first.tail_before)
        return self.network.joining_arcs if isinstance(self.search, ArcConsistency) else []

    @property
    def requeued(self) -> list[Arc]:
        """The arcs that the latest revision added to the queue."""
        return self.arcs_in(self.revision.tail_before, self.revision.tail) if self.revision else []
