"""What the explorer says and draws at each step of a local search."""

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from searchscope.explorer.frame import frame_of
from searchscope.explorer.host import Host
from searchscope.explorer.view import END, ViewOptions
from searchscope.scenes.shapes import Label
from solver import solve

PROBLEMS = [
    *(("queens", {"size": size}) for size in (1, 2, 8, 14)),
    *(("landscape", {"text": text}) for text in ("5", "2 2 2", "-1.5 0 -0.25 1000000 -3")),
    ("landscape", {"text": " ".join(str(n * n % 17) for n in range(200))}),
]
SEARCHES = [
    {"sideways": 3, "restarts": 2},
    {"algorithm": "annealing", "cooling": 0.9},
    {"algorithm": "annealing", "cooling": 0},
    {"max_steps": 0},
    {"trials": 3},
]


def frame(kind, step=0, **options):
    return frame_of(solve(kind, **options), ViewOptions(step=step), Host())


def with_role(picture, role):
    return [shape for shape in picture.values["diagram"].shapes if role in shape.role.split()]


@pytest.mark.parametrize("search", SEARCHES, ids=range(len(SEARCHES)))
@pytest.mark.parametrize(("kind", "problem"), PROBLEMS, ids=range(len(PROBLEMS)))
def test_every_step_is_told_and_drawn(kind, problem, search, visit):
    first = frame(kind, **problem, **search)
    for step in range(first.last_step + 1):
        each = first.seen_from(ViewOptions(step))
        assert str(each.sentence()).endswith(".") and len(each.row()) == len(each.columns())
        for diagram in (picture.values["diagram"] for picture in (each.picture(), each.chart())):
            labels = [shape for shape in diagram.shapes if isinstance(shape, Label)]
            assert all(0 < s.x < diagram.width and 0 < s.y < diagram.height for s in labels)
    page = visit(f"/{kind}", step="end", panel="moves", **problem, **search)
    assert str(first.run.verdict.reason) in page["status"].text


def test_the_squares_have_the_textbooks_numbers():
    picture = frame("queens", start="5,6,7,4,5,6,7,6").picture()
    counts = sorted(with_role(picture, "count"), key=lambda label: (label.y, label.x))
    assert [label.text for label in counts[:8]] == ["18", "12", "14", "13", "13", "12", "14", "14"]
    assert len(counts) == 56
    assert [label.text for label in with_role(picture, "chosen")] == ["12"] * 8
    assert len(with_role(picture, "attack")) == 17


def test_annealing_shows_the_temperature_and_the_chance():
    worse = frame("landscape", 1, text="5 4 9", start=1, algorithm="annealing", temperature=2)
    assert "worse by 1, so its chance, exp(−1 / 2), is 60.7%" in str(worse.sentence())
    assert str(worse.sentence()).startswith("At T = 2, try right to place 2")
    assert "60.7%" in worse.table.rows[-1].cells


def test_the_chart_of_a_long_run_keeps_its_extremes_and_its_size():
    shown = frame("queens", END, size=3, algorithm="annealing", cooling=1, max_steps=20_000)
    values = [step.value for step in shown.run.trace.taken]
    assert {value for _, value in shown.plot.curve} >= {min(values), max(values)}
    assert len(shown.plot.curve) < 310


def test_the_scale_of_the_chart_does_not_tell_where_a_climb_ends():
    assert frame("queens", start="5,6,7,4,5,6,7,6").plot.low == (0, "0")
    assert frame("landscape", example="foothills", start=1).plot.high == (12, "12")


def test_trials_show_their_share_from_the_first_step():
    shown = frame("queens", trials=200)
    successes = shown.run.result()["successes"]
    assert f"succeeded: {successes} of 200" in str(shown.sentence())
    assert len(with_role(shown.picture(), "found")) == successes


def test_the_command_prints_the_walk_or_the_share():
    walk = ["solve", "landscape", "--text", "1 3 5 4 9", "--start", "1"]
    result = CliRunner().invoke(main, walk)
    assert result.exit_code == 1 and "Stuck at height 5: every move is worse" in result.output
    result = CliRunner().invoke(main, [*walk[:4], "--trials", "50"])
    assert result.exit_code == 0 and "of 50. With 95% confidence" in result.output


@pytest.mark.parametrize("kind", ["queens", "landscape"])
def test_the_first_page_has_something_to_play(kind):
    assert frame(kind).last_step >= 3
