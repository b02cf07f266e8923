"""The manual's examples and figures about constraints are the solver's."""

import pytest

from solver import solve
from solver.constraints.algorithms.ordering import ruled_out
from solver.constraints.examples import EXAMPLES
from solver.constraints.language import limits
from solver.constraints.log import MAX_BYTES, Event
from solver.constraints.run import MAX_SOLUTIONS_IN_RESULT
from solver.constraints.verdict import Outcome
from tests.solver import manual

REFERENCE = "reference/problems/constraints.md"


def test_the_commands_succeed():
    assert manual.exit_codes(REFERENCE) == [0, 0, 0]


@pytest.mark.parametrize(
    ("page", "title", "first"),
    [
        (REFERENCE, "Type a problem", {"WA": "red", "NT": "green", "SA": "blue", "X": 1, "Y": 3}),
        ("student/constraints.md", "Use your own problem", {"A": 1, "B": 2, "C": 3}),
    ],
)
def test_the_typed_examples_are_solved(page, title, first):
    assert solve("csp", text=manual.typed_example(page, title)).result()["assignment"] == first


def test_the_reference_gives_every_limit():
    declared = [value for name, value in vars(limits).items() if name.startswith("MAX_")]
    assert manual.limits(REFERENCE, "Limits") == declared
    steps = [
        solve("csp", algorithm=name).search.rules.max_steps for name in ("ac3", "min-conflicts")
    ]
    assert "({:,}, or {:,} for".format(*steps) in manual.read(REFERENCE)
    assert f"takes {MAX_BYTES // 10**6} MB" in manual.read(REFERENCE)
    assert f"the first {MAX_SOLUTIONS_IN_RESULT:,} of them" in manual.read(REFERENCE)


def test_the_reference_names_every_example_outcome_and_event():
    assert {each.options["example"] for each in EXAMPLES} <= manual.quoted(REFERENCE, "Examples")
    assert set(Outcome) <= manual.quoted(REFERENCE, "Verdicts")
    assert set(map(str, Event)) <= manual.quoted(REFERENCE, "The steps")


@pytest.mark.parametrize("algorithm", ["backtracking", "ac3", "min-conflicts"])
def test_the_reference_names_every_field(algorithm):
    run = solve("csp", example="chain", algorithm=algorithm)
    assert run.result().keys() <= manual.quoted(REFERENCE, "The result")
    assert set().union(*run.steps()) <= manual.quoted(REFERENCE, "The steps")


def step(number, **options):
    return list(solve("csp", **options).steps())[number]


def test_the_glossarys_examples_of_inference():
    removed = " and ".join(each["variable"] for each in step(1, inference="forward")["removed"])
    assert f"removes red from {removed}" in manual.glossary_example("forward-checking")
    domains = solve("csp", example="chain", algorithm="ac3").result()["domains"]
    assert "A with {} and {}".format(*domains["A"]) in manual.glossary_example("ac3")
    maintained = step(5, example="late-failure", inference="mac")
    forward = step(4, example="late-failure", inference="forward")
    assert (maintained["event"], forward["event"]) == ("refuted", "assign")
    for each in (maintained, forward):
        assert "After {variable} = {value}".format(**each) in manual.glossary_example("mac")


def test_the_glossarys_examples_of_ordering():
    assert f"So {step(2, variables='mrv')['variable']} is next" in manual.glossary_example("mrv")
    assert manual.glossary_example("degree").startswith(step(1, variables="mrv-degree")["variable"])
    after_wa = solve("csp").step(1)
    network, queensland = after_wa.network, 1
    assert [network.spell(queensland, value) for value in (0, 1)] == ["Q=red", "Q=green"]
    harm = [ruled_out(network, queensland, v, after_wa.legal, after_wa.assignment) for v in (0, 1)]
    assert harm == [1, 3]
    assert "one value, and Q = green rules out three" in manual.glossary_example("lcv")


def test_the_glossarys_example_of_min_conflicts():
    result = solve("csp", example="queens", algorithm="min-conflicts").result()
    assert result["outcome"] == "found"
    assert f"in {result['steps']} steps" in manual.glossary_example("min-conflicts")
