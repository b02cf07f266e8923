"""A problem's variables and constraints, and the arcs along which inference works."""

import operator
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from solver.constraints.domains import Assignment, Domain, only, values_in
from solver.constraints.expressions import Binary, Expression, Lookup, Value, all_of
from solver.formats.graph import Point


class Variable(NamedTuple):
    name: str
    values: tuple[Value, ...]
    position: Point | None = None

    @property
    def domain(self) -> Domain:
        """All its values."""
        return only(len(self.values)) - 1

    def spell(self, domain: Domain) -> list[Value]:
        return [self.values[value] for value in values_in(domain)]


class Constraint(NamedTuple):
    text: str
    scope: tuple[int, ...]
    test: Expression
    alldiff: tuple[int, ...] = ()
    """The variables of the alldiff that it is a pair of, if it is one."""

    @property
    def is_inequality(self) -> bool:
        """Whether it only says that two variables differ."""
        return self.test == Binary(operator.ne, *map(Lookup, (self.scope[0], self.scope[-1])))


class Relation:
    """One constraint, or else all those on one pair of variables, which textbooks treat as one."""

    def __init__(self, constraints: Sequence[Constraint]) -> None:
        self.constraints, self.scope = constraints, constraints[0].scope
        self.allows = all_of([constraint.test for constraint in constraints]).evaluate

    @property
    def text(self) -> str:
        return ", ".join(constraint.text for constraint in self.constraints)


class Arc:
    """A relation, as seen from the variable whose values it may rule out."""

    def __init__(
        self, number: int, variable: int, relation: Relation, variables: Sequence[Variable]
    ) -> None:
        self.number, self.variable, self.relation = number, variable, relation
        self.others = tuple(other for other in relation.scope if other != variable)
        self._variables = variables

    @property
    def combinations(self) -> int:
        return prod(len(self._variables[each].values) for each in self.relation.scope)

    def clashes(self, assignment: Assignment) -> Domain:
        """The values that break the relation. There are none until all the others are assigned."""
        values = {}
        for other in self.others:
            if (value := assignment[other]) is None:
                return 0
            values[other] = self._variables[other].values[value]
        return self._breaking(self._variables[self.variable].domain, values)

    def unsupported(self, domains: Sequence[Domain]) -> Domain:
        """The values that break the relation whichever of their values the others take."""
        doubtful = domains[self.variable]
        for values in product(*(self._variables[o].spell(domains[o]) for o in self.others)):
            if not (
                doubtful := self._breaking(doubtful, dict(zip(self.others, values, strict=True)))
            ):
                break
        return doubtful

    def _breaking(self, candidates: Domain, values: dict[int, Value]) -> Domain:
        """`values` has those of the other variables."""
        own, allows, broken = self._variables[self.variable].values, self.relation.allows, 0
        for value in values_in(candidates):
            values[self.variable] = own[value]
            if not allows(values):
                broken |= only(value)
        return broken


Clash = tuple[int, Domain, int]
"""A variable, the values of it that are ruled out, and the number of the arc that does so."""


def clashes_along(arcs: Iterable[Arc], assignment: Assignment) -> list[Clash]:
    return [(arc.variable, arc.clashes(assignment), arc.number) for arc in arcs]


class BinaryArc(Arc):
    """An arc between two variables. It caches what each value of the other one rules out."""

    def __init__(
        self, number: int, variable: int, relation: Relation, variables: Sequence[Variable]
    ) -> None:
        super().__init__(number, variable, relation, variables)
        self._other = self.others[0]
        self._clashes: dict[int | None, Domain] = {None: 0}

    def _clashes_with(self, value: int | None) -> Domain:
        if value is not None and value not in self._clashes:
            values = {self._other: self._variables[self._other].values[value]}
            self._clashes[value] = self._breaking(self._variables[self.variable].domain, values)
        return self._clashes[value]

    def clashes(self, assignment: Assignment) -> Domain:
        try:
            return self._clashes[assignment[self._other]]
        except KeyError:
            return self._clashes_with(assignment[self._other])

    def unsupported(self, domains: Sequence[Domain]) -> Domain:
        doubtful = domains[self.variable]
        for value in values_in(domains[self._other]):
            if not (doubtful := doubtful & self._clashes_with(value)):
                break
        return doubtful


def _relations(constraints: Iterable[Constraint]) -> list[Relation]:
    groups: dict[object, dict[str, Constraint]] = {}
    for each in constraints:
        key = frozenset(each.scope) if len(each.scope) == 2 else each.text
        groups.setdefault(key, {}).setdefault(each.text, each)
    return [Relation(list(group.values())) for group in groups.values()]


class Network:
    def __init__(self, variables: Sequence[Variable], constraints: Sequence[Constraint]) -> None:
        self.variables, self.constraints = variables, constraints
        self.relations = _relations(constraints)
        self.arcs: list[Arc] = []
        """In the order of the constraints, and then of the variables as each names them."""
        self.arcs_from: list[list[Arc]] = [[] for _ in variables]
        """For each variable, the arcs that may rule out its values."""
        self.arcs_to: list[list[Arc]] = [[] for _ in variables]
        """For each variable, the arcs by which it may rule out its neighbours' values."""
        for relation in self.relations:
            arc_type = BinaryArc if len(relation.scope) == 2 else Arc
            for variable in relation.scope:
                self.arcs.append(arc := arc_type(len(self.arcs), variable, relation, variables))
                self.arcs_from[variable].append(arc)
                for other in arc.others:
                    self.arcs_to[other].append(arc)
        self.neighbours = [list({arc.variable: None for arc in arcs}) for arcs in self.arcs_to]
        self.unary_arcs = [arc for arc in self.arcs if not arc.others]
        self.joining_arcs = [arc for arc in self.arcs if arc.others]
        self._clashes: list[dict[int | None, list[Clash]]] = [{} for _ in variables]

    def clashes_after(self, variable: int, assignment: Assignment) -> list[Clash]:
        """What a variable's value rules out. If all its arcs are binary, that is cached."""
        cache, value = self._clashes[variable], assignment[variable]
        if value in cache:
            return cache[value]
        arcs = self.arcs_to[variable]
        if all(isinstance(arc, BinaryArc) for arc in arcs):
            return cache.setdefault(value, clashes_along(arcs, assignment))
        return clashes_along((a for a in arcs if assignment[a.variable] is None), assignment)

    def full_domains(self) -> list[Domain]:
        return [variable.domain for variable in self.variables]

    def nothing_assigned(self) -> Assignment:
        return [None] * len(self.variables)

    def legal_values(
        self, variable: int, domains: Sequence[Domain], assignment: Assignment
    ) -> Domain:
        """The values in its domain that agree with what is assigned."""
        legal = domains[variable]
        for arc in self.arcs_from[variable]:
            if arc.others:  # A constraint on one variable is applied in a step of its own.
                legal &= ~arc.clashes(assignment)
        return legal

    def name(self, variable: int) -> str:
        return self.variables[variable].name

    def as_typed(self, constraint: Constraint) -> str:
        """Its text, or for a pair of an alldiff, that of the whole alldiff."""
        names = ", ".join(map(self.name, constraint.alldiff))
        return f"alldiff({names})" if names else constraint.text

    def value(self, variable: int, value: int) -> Value:
        return self.variables[variable].values[value]

    def spell(self, variable: int, value: int) -> str:
        """One assignment, such as `WA=red`."""
        return f"{self.name(variable)}={self.value(variable, value)}"
