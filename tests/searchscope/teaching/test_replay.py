"""The replay of a student's code shows what was observed, on every problem, and nothing more."""

import re

import pytest

from searchscope.explorer.host import Host
from searchscope.teaching import findings
from searchscope.teaching.replay import ReplayFrame
from searchscope.teaching.starters import starters
from searchscope.templating import render
from solver import solve, speaking, test_code
from solver.own_search.testing.judging import IF_WORSE, Judge
from solver.own_search.watching import watch
from solver.teaching.alternatives import describe_match
from tests.own_searches import right, wrong

STREETS = "".join(f"n{i} -- n{i + 1}\npos(n{i}) = {i} {i % 7}\n" for i in range(130))
STREETS += "pos(n130) = 0 9\nstart = n0\ngoal = n40"


def watched(search, problem, **options):
    reference = solve(problem, **options)
    return findings.of_a_run(watch(search, reference), reference)


def drawn(finding, step, beside=False):
    frame = ReplayFrame(finding.replay, step, Host())
    values = {"finding": finding, "frame": frame, "describe_match": describe_match}
    return str(render("own_search/frame.html", beside=beside, **values))


def roles(html):
    return {name: role for role, name in re.findall(r'"node (\w+)"\s+data-state="(.+?)"', html)}


def test_the_picture_has_the_requests_so_far_and_no_frontier():
    finding = watched(right.ucs_oldest_first, "graph")
    assert (finding.mark, finding.replay.opening_step) == ("wrong", 2)
    shown = {name: role for name, role in roles(drawn(finding, 3)).items() if role != "unreached"}
    assert shown == {"Arad": "expanded", "Zerind": "expanded", "Timisoara": "current"}
    assert "link path" not in drawn(finding, 3)
    assert roles(drawn(finding, 2, beside=True))["Fagaras"] == "frontier"  # The reference's.


@pytest.mark.parametrize(
    ("problem", "options"),
    [
        ("graph", {"text": STREETS}),
        ("grid", {}),
        ("grid", {"example": "random", "size": 70}),
        ("puzzle", {}),
        ("river", {}),
        ("river", {"couples": 40, "boat": 4}),
        ("sudoku", {}),
        ("knight", {"size": 4}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_problem_is_drawn_at_every_kind_of_step(problem, options):
    finding = watched(right.ucs_oldest_first, problem, **options)
    last = finding.replay.last_step
    pictures = [drawn(finding, step).split('id="asked"')[0] for step in (0, last - 1)]
    assert pictures[0].split('id="picture"')[1] != pictures[1].split('id="picture"')[1]
    assert not re.search(r'class="[^"]*frontier"\s+(data-state|d="[^"])', pictures[1])
    assert f"Step {last} of {last}" in drawn(finding, 10**9, beside=True)


def test_another_tie_break_is_a_difference_and_not_a_mistake():
    finding = watched(right.dfs_marks_on_pop, "graph", algorithm="dfs", successors="alphabetical")
    assert finding.mark == "tie" and finding.matches


def test_a_failure_is_drawn_with_both_paths():
    finding = findings.of_a_test(test_code(wrong.ucs_marked_when_added, "ucs"), Judge("ucs"))
    html = drawn(finding, finding.replay.opening_step)
    assert (html.count('class="link path"'), html.count('class="link missed"')) == (1, 3)
    assert "better: S A G" in html


def test_a_students_text_stays_text():
    def search(problem):
        raise ValueError("<img src=x> **{where}**")

    html = drawn(findings.of_a_test(test_code(search, "bfs"), Judge("bfs")), 0)
    assert "&lt;img src=x&gt; **{where}**" in html


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("algorithm", IF_WORSE)
def test_each_starter_runs_and_has_the_search_left_to_write(algorithm, language):
    with speaking(language):
        exec(starters()[f"{algorithm}.py"], names := {})
    assert test_code(names["search"], algorithm).failure.fault.kind == "missed"
