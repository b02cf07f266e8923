"""What a program written against release 8562354 could read from a run, under its old names."""

from solver import solve


def test_a_run_keeps_its_released_attributes():
    run = solve("graph", algorithm="ucs", ties="oldest")
    assert (run.verdict.route.moves, run.verdict.route.states[-1]) == (4, "Bucharest")
    assert (run.search.name, str(run.search.title)) == ("ucs", "Uniform-cost")
    assert (run.search.rules.ties, run.search.rules.repeats) == ("oldest", "reached")
    recording = solve("graph", max_steps=2).recording
    assert (recording.steps, recording.trace.steps, recording.stopped_by) == (2, 2, "max_steps")
