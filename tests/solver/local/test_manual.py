"""The manual's examples and figures about local search are the solver's."""

import pytest

from solver import solve
from solver.local.algorithms.base import Event
from solver.local.problems import landscape
from solver.local.traces import MAX_STEPS_KEPT, Outcome
from solver.local.verdict import interval
from tests.solver import manual

REFERENCE = "reference/problems/local.md"


def test_the_commands_succeed():
    assert manual.exit_codes(REFERENCE) == [0, 0, 0]


def test_the_typed_landscape_is_read():
    run = solve("landscape", text=manual.typed_example(REFERENCE, "Type a landscape"))
    assert run.problem.heights == [1, 3, 5, 4, 2.5, -1, 6]


def test_the_reference_gives_every_limit():
    declared = [value for name, value in vars(landscape).items() if name.startswith("MAX_")]
    assert manual.limits(REFERENCE, "Type a landscape") == declared
    said, rules = manual.section(REFERENCE, "Seeds and limits"), solve("queens").search.rules
    assert f"({rules.max_steps:,}) or `max_seconds` ({rules.max_seconds})" in said
    assert f"recorded {MAX_STEPS_KEPT:,} steps" in said


def test_the_reference_says_when_annealing_ends():
    unsolvable = solve("queens", size=3, algorithm="annealing")
    rules, said = unsolvable.search.rules, manual.section(REFERENCE, "Annealing")
    assert f"`temperature` ({rules.temperature})" in said and f"({rules.cooling})" in said
    assert f"takes {unsolvable.result()['steps']:,} steps" in said


@pytest.mark.parametrize("options", [{}, {"algorithm": "annealing"}, {"trials": 3}], ids=str)
def test_the_reference_names_every_field(options):
    run = solve("landscape", example="foothills", start=1, **options)
    assert run.result().keys() <= manual.quoted(REFERENCE, "The result")
    assert set(Event).union(*run.steps()) <= manual.quoted(REFERENCE, "The steps")
    assert set(Outcome) <= manual.quoted(REFERENCE, "Verdicts")


def test_the_glossarys_examples():
    heights = [step["value"] for step in solve("landscape", example="foothills", start=1).steps()]
    assert "heights {}, {} and {}.".format(*heights) in manual.glossary_example("hill-climbing")
    crossed = solve("landscape", example="plateau", start=1, sideways=20).result()
    assert f"goes on to {crossed['value']}" in manual.glossary_example("sideways")
    again = solve("landscape", example="foothills", start=1, restarts=5).result()
    assert (again["outcome"], again["restarts"]) == ("found", 2)
    assert manual.glossary_example("restarts").startswith("The second restart")
    assert "from {:.1%} to {:.1%}".format(*interval(14, 100)) in manual.glossary_example("trials")


@pytest.mark.parametrize("temperature", ["3", "0.3"])
def test_the_glossarys_chances(temperature):
    run = solve("landscape", text="1 0 2", start=1, algorithm="annealing", temperature=temperature)
    chance = list(run.steps())[1]["chance"]
    assert f"{chance:.0%} at T = {temperature}" in manual.glossary_example("annealing")
