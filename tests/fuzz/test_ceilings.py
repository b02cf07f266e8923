"""Every option has a ceiling, and work within the ceilings is bounded."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from solver import audit, run
from solver.analysis import true_costs
from solver.errors import InputError
from solver.family import prepare
from solver.options import Option
from solver.problems.river import River
from solver.recording import driver
from solver.space_map import map_space
from tools.reference import sections

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on address space.")
def test_every_option_is_refused_past_its_ceiling_under_caps():
    done = subprocess.run(
        [sys.executable, "-m", "tests.fuzz.past_the_ceilings"],
        cwd=ROOT,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # Each thread reserves address space.
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    refusals = json.loads(done.stdout)
    assert len(refusals) >= sum(map(len, sections().values()))
    assert [way for way, refused in refusals.items() if not refused] == []


def test_the_reference_lists_every_option_that_a_module_declares():
    listed = {(option.name, str(option.help)) for each in sections().values() for option in each}
    declared = {
        (option.name, str(option.help))
        for name, module in list(sys.modules.items())
        if name.startswith(("solver.", "searchscope."))
        for value in vars(module).values()
        for option in (value if isinstance(value, tuple | list) else [value])
        if isinstance(option, Option)
    }
    assert declared
    assert declared - listed == set()


def test_a_space_of_few_states_and_very_many_moves_is_not_walked(monkeypatch):
    monkeypatch.setattr(true_costs, "MAX_EVENTS", 50_000)
    river = River(10_000, 20_000)
    assert audit.audit_heuristic(river).soundness is None
    with pytest.raises(InputError, match="moves, too many to count"):
        map_space(river)


def test_a_search_stops_when_its_nodes_weigh_too_much(monkeypatch):
    monkeypatch.setattr(driver, "MAX_BYTES", 10**7)
    stopped = run.solve("river", couples=10_000, boat=5000, repeats="none")
    assert "memory limit" in str(stopped.verdict.reason)
    assert len(stopped.trace.states) < 100_000


def test_an_audit_lists_only_so_many_faults_and_counts_them_all(monkeypatch):
    monkeypatch.setattr(audit, "MAX_REPORTED", 3)
    problem = prepare("grid", {"heuristic": "manhattan"}).problem
    found = audit.audit_heuristic(problem)
    result = found.result(problem)
    assert len(result["overestimates"]) == len(result["inconsistent_edges"]) == 3
    assert f"at {len(found.overestimates):,} states" in result["reason"]


LONG = "x" * 200


@pytest.mark.parametrize(
    ("kind", "options", "blamed"),
    [
        ("sudoku", {"start": "." * 81, "solutions": "all", "max_steps": 3000}, "solutions"),
        ("graph", {"text": f"{LONG}: {LONG}\nG:\nstart={LONG}\ngoal=G"}, "max_steps"),
    ],
)
def test_a_result_too_long_to_spell_out_is_refused(monkeypatch, kind, options, blamed):
    monkeypatch.setattr(run, "MAX_MEGABYTES", 1)
    finished = run.solve(kind, **{"repeats": "none", "max_steps": 6000, **options})
    with pytest.raises(InputError, match="would pass 1 MB") as refusal:
        finished.result()
    assert refusal.value.option == blamed
