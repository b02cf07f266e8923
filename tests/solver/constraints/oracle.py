"""Constraint search as the textbook gives it. It shares no code with the solver."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product


@dataclass(eq=False)
class Rule:
    text: str
    scope: set[str]
    holds: Callable[[dict], bool]


@dataclass(eq=False)
class Csp:
    domains: dict[str, list]
    rules: list[Rule]
    text: str = ""

    def broken(self, assignment):
        return [r for r in self.rules if r.scope <= set(assignment) and not r.holds(assignment)]

    def neighbours(self, name):
        return {other for r in self.rules if name in r.scope for other in r.scope} - {name}

    def groups(self):
        """The rules that are revised together: all those on a pair, or one on more variables."""
        groups = {}
        for number, rule in enumerate(self.rules):
            if len(rule.scope) > 1:
                key = frozenset(rule.scope) if len(rule.scope) == 2 else number
                groups.setdefault(key, []).append(rule)
        return list(groups.values())


def assignments(domains, names):
    names = list(names)
    for values in product(*(domains[name] for name in names)):
        yield dict(zip(names, values, strict=True))


def legal(csp, domains, assignment, name):
    return [value for value in domains[name] if not csp.broken({**assignment, name: value})]


def node_consistent(csp):
    return {name: legal(csp, csp.domains, {}, name) for name in csp.domains}


def supported(rules, domains, name):
    """The values of `name` with which some values of the others satisfy all these rules."""
    return [
        value
        for value in domains[name]
        if any(
            all(rule.holds(each) for rule in rules)
            for each in assignments({**domains, name: [value]}, rules[0].scope)
        )
    ]


def arc_consistent(csp, domains):
    """Revises every arc, over and over, until nothing changes."""
    domains, before = dict(domains), None
    while domains != before:
        before = dict(domains)
        for rules in csp.groups():
            for name in rules[0].scope:
                domains[name] = supported(rules, domains, name)
    return domains


def forward_checked(csp, domains, assignment):
    return {
        name: values if name in assignment else legal(csp, domains, assignment, name)
        for name, values in domains.items()
    }


class Backtracking:
    """Finds every solution, with notes of what it did."""

    def __init__(self, csp, inference="none", variables="listed", values="listed"):
        self.csp, self.inference, self.variables, self.values = csp, inference, variables, values
        self.order, self.solutions = [], []
        self.found_after = []  # For each solution, the assignments made by then.
        self.inferred = []  # For each assignment, the domains that inference then left.
        domains = node_consistent(csp)
        if inference == "mac":
            domains = arc_consistent(csp, domains)
        if all(domains.values()):
            self.search(domains, {})

    def search(self, domains, assignment):
        if len(assignment) == len(domains):
            self.solutions.append(assignment)
            self.found_after.append(len(self.order))
            return
        name = self.next_variable(domains, assignment)
        for value in self.ordered_values(domains, assignment, name):
            self.order.append(f"{name}={value}")
            extended, left = {**assignment, name: value}, {**domains, name: [value]}
            if self.inference == "forward":
                left = forward_checked(self.csp, left, extended)
            elif self.inference == "mac":
                left = arc_consistent(self.csp, left)
            self.inferred.append(left)
            if all(left.values()):
                self.search(left, extended)

    def next_variable(self, domains, assignment):
        def rank(name):
            size = len(legal(self.csp, domains, assignment, name))
            degree = len(self.csp.neighbours(name) - set(assignment))
            return {"listed": 0, "mrv": size, "mrv-degree": (size, -degree)}[self.variables]

        return min((name for name in domains if name not in assignment), key=rank)

    def ordered_values(self, domains, assignment, name):
        def choices_left(value):
            return sum(
                len(legal(self.csp, domains, {**assignment, name: value}, other))
                for other in self.csp.neighbours(name) - set(assignment)
            )

        values = legal(self.csp, domains, assignment, name)
        return sorted(values, key=choices_left, reverse=True) if self.values == "lcv" else values


def arcs(csp):
    """Each is a variable and a group of rules, in the order in which the text names them."""
    return [
        (name, rules)
        for rules in csp.groups()
        for name in dict.fromkeys(re.findall(r"\w+", rules[0].text))
        if name in rules[0].scope
    ]


def arcs_towards(csp, target):
    return [(name, rules) for name, rules in arcs(csp) if target in rules[0].scope - {name}]


def ac3(csp, domains, first_arcs, assigned=()):
    """Yields the arc just revised, the domains and the queue: at the start, and after each arc."""

    def shown(arcs):
        return [(name, rules[0].scope) for name, rules in arcs]

    queue = [arc for arc in first_arcs if arc[0] not in assigned]
    yield None, domains, shown(queue)
    while queue and all(domains.values()):
        name, rules = queue.pop(0)
        kept = supported(rules, domains, name)
        if kept and kept != domains[name]:
            for arc in arcs_towards(csp, name):
                if arc[1] != rules and arc not in queue and arc[0] not in assigned:
                    queue.append(arc)
        domains = {**domains, name: kept}
        yield (name, rules[0].scope), domains, shown(queue)


def conflicts(csp, assignment):
    """The variables of each broken constraint. Those on one pair count once."""
    broken = csp.broken(assignment)
    unary = {rule.text: rule.scope for rule in broken if len(rule.scope) == 1}
    joining = [rules[0].scope for rules in csp.groups() if any(rule in broken for rule in rules)]
    return [*unary.values(), *joining]
