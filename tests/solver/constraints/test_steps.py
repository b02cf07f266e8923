"""Each step's account of itself, replayed on plain lists."""

import pytest

from solver import solve
from tests.solver.constraints import oracle
from tests.solver.constraints.random_problems import PROBLEMS

ASSIGNMENTS = ("assign", "refuted", "solution")


def domains_of(step):
    pairs = zip(step.network.variables, step.domains, strict=True)
    return {variable.name: variable.spell(domain) for variable, domain in pairs}


def assignment_of(step):
    pairs = zip(step.network.variables, step.assignment, strict=True)
    return {variable.name: variable.values[value] for variable, value in pairs if value is not None}


def arcs_of(step, arcs):
    name = step.network.name
    return [(name(arc.variable), {*map(name, arc.relation.scope)}) for arc in arcs]


def apply_removals(csp, domains, told):
    """Each value must be there, and have no support under the constraints that are named."""
    domains, by_text = dict(domains), {rule.text: rule for rule in csp.rules}
    for removal in told.get("removed", []):
        name, values = removal["variable"], removal["values"]
        rules = [by_text[text] for text in removal["constraint"].split(", ")]
        assert values and set(values) <= set(domains[name]) and name in rules[0].scope
        assert not set(values) & set(oracle.supported(rules, domains, name)), (csp.text, told)
        domains[name] = [value for value in domains[name] if value not in values]
    return domains


@pytest.mark.parametrize("inference", ["none", "forward", "mac"])
@pytest.mark.parametrize("variables", ["listed", "mrv-degree"])
def test_every_removal_is_justified_and_every_dead_end_is_empty(inference, variables):
    dead_ends = 0
    for csp in PROBLEMS:
        run = solve("csp", text=csp.text, inference=inference, variables=variables, solutions="all")
        inferred = iter(oracle.Backtracking(csp, inference, variables).inferred)
        branch, removed, ended = [(csp.domains, {})], 0, 0
        for told in run.steps():
            (domains, assignment), event = branch[-1], told["event"]
            if event in ASSIGNMENTS:
                name, value = told["variable"], told["value"]
                assert value in oracle.legal(csp, domains, assignment, name)
                domains, assignment = {**domains, name: [value]}, {**assignment, name: value}
            domains = apply_removals(csp, domains, told)
            step = run.step(told["step"])
            assert (domains_of(step), assignment_of(step)) == (domains, assignment)
            empty = [name for name, values in domains.items() if not values]
            if event == "dead-end":
                assert not oracle.legal(csp, domains, assignment, told["variable"])
                empty = [told["variable"]]
            assert told.get("empty", []) == empty
            if event in ASSIGNMENTS:
                assert (event == "refuted") == bool(empty)
                # AC-3 stops at the first empty domain, and the oracle goes on.
                assert next(inferred) == domains or (inference == "mac" and empty)
            if event in ("dead-end", "backtrack"):
                branch.pop()
            elif event not in ("refuted", "solution"):
                branch.append((domains, assignment))
            removed += sum(len(removal["values"]) for removal in told.get("removed", []))
            ended += event in ("refuted", "dead-end")
        assert (run.result()["removed"], run.result()["dead_ends"]) == (removed, ended)
        dead_ends += ended
    assert dead_ends > 5


def test_ac3_takes_one_arc_a_step_as_the_textbook_does():
    for csp in PROBLEMS:
        run = solve("csp", text=csp.text, algorithm="ac3")
        told = list(run.steps())
        start = sum(step["event"] == "restrict" for step in told)
        expected = list(oracle.ac3(csp, oracle.node_consistent(csp), oracle.arcs(csp)))
        assert len(told) == start + len(expected), csp.text
        for number, (arc, domains, queue) in enumerate(expected, start):
            step = run.step(number)
            assert (domains_of(step), arcs_of(step, step.queue)) == (domains, queue), csp.text
            if arc:
                name, scope = arc
                assert told[number]["variable"] == name
                assert set(told[number]["against"]) == scope - {name}
            if number:
                before = domains_of(run.step(number - 1))
                assert apply_removals(csp, before, told[number]) == domains


def test_maintained_arc_consistency_can_be_followed_one_arc_at_a_time():
    requeued = 0
    for csp in PROBLEMS:
        run = solve("csp", text=csp.text, inference="mac", solutions=3)
        for told in run.steps():
            if told["event"] not in ("propagate", *ASSIGNMENTS):
                continue
            whole, arcs = run.step(told["step"]), oracle.arcs(csp)
            domains, assignment = domains_of(whole.before), assignment_of(whole)
            if name := told.get("variable"):
                domains[name], arcs = [told["value"]], oracle.arcs_towards(csp, name)
            expected = list(oracle.ac3(csp, domains, arcs, assignment))
            assert len(whole.all_revisions) == len(expected) - 1, csp.text
            for revised, (_, domains, queue) in enumerate(expected):
                step = run.step(told["step"], revised)
                assert (domains_of(step), arcs_of(step, step.queue)) == (domains, queue), csp.text
                part = run.trace.first_part(told["step"]) + revised
                assert run.trace.locate_part(part) == (told["step"], revised)
                requeued += len(step.requeued)
    assert requeued > 20


def test_a_removal_is_blamed_by_the_domains_as_they_were_then():
    # A < B would rule out A = 2 as well, but only once B has lost 3, later in the same step.
    text = "A: 1 2\nB: 2 3\nC: 3\nA < B\nA * B != 4 and A * B != 6\nB < C"
    _, propagation, *_ = solve("csp", text=text, inference="mac").steps()
    assert propagation["removed"][0] == {
        "variable": "A",
        "values": [2],
        "constraint": "A * B != 4 and A * B != 6",
    }
