"""An export shows the view that its address names."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from solver import solve
from solver.problems import PROBLEMS
from tests.searchscope.exports.samples import JUNCTIONS, rows_of, words_of

VIEWS = [
    {},
    {"stage": "tree", "skipped": "on"},
    {"move": 1},
    {"part": 3},
    {"solution": 1},
    {"vs_algorithm": "greedy"},
]
MAZE = {"example": "maze", "size": 151, "max_steps": 30}


def drawn(svg, role):
    """The elements that have a class, apart from the legend's."""
    pictures = ElementTree.fromstring(svg).iterfind(".//{*}g[@aria-label]")
    elements = (element for picture in pictures for element in picture.iter())
    return [element for element in elements if role in element.get("class", "").split()]


def names(svg, role):
    texts = (element.find(".//{*}text") for element in drawn(svg, role))
    return [text.text for text in texts if text is not None]


@pytest.mark.parametrize("view", VIEWS, ids=str)
@pytest.mark.parametrize("kind", PROBLEMS)
def test_every_view_of_every_problem_is_in_every_format_with_pictures(export, kind, view):
    svg = export(kind, "svg", step=1, **view)
    assert ("Move 1 of" if "move" in view else "Step 1 of") in words_of(svg)
    assert not view or svg != export(kind, "svg", step=1)
    for format in ("slides", "html"):
        page = export(kind, format, first=1, last=1, **view)
        assert ("Move 1 of" if "move" in view else "Step 1 of") in page
        assert ('class="scene top-down"' in page) == ("stage" in view)


def test_the_tree_and_its_repeats(export):
    plain = export("graph", "svg", step=5, stage="tree")
    assert names(plain, "expanded") == ["Arad", "Sibiu", "Fagaras", "Rimnicu Vilcea"]
    assert not drawn(plain, "skipped")
    whole = export("graph", "svg", step=5, stage="tree", skipped="on")
    assert names(whole, "skipped") == ["Arad", "Sibiu", "Sibiu", "Craiova", "Rimnicu Vilcea"]


@pytest.mark.parametrize("number", [1, 2, 21])
def test_the_lit_solution(export, number):
    run = solve("graph", example="junctions", algorithm="bfs", solutions="all")
    path = run.trace.solution_path(number - 1)
    tikz = export("graph", "tikz", solution=number, **JUNCTIONS)
    lit = re.findall(r"\\draw\[solution link.*?\] \((\w+)\).*\((\w+)\);", tikz)
    assert set(map(frozenset, lit)) == set(map(frozenset, pairwise(path.names(run.problem))))
    svg = export("graph", "svg", solution=number, **JUNCTIONS)
    assert sum(each.tag.endswith("}g") for each in drawn(svg, "path")) == path.moves
    assert f"This is solution {number}, which costs {path.moves}." in words_of(svg)


def test_the_replayed_move(export):
    svg = export("graph", "svg", move=2)
    assert names(svg, "current") == ["Rimnicu Vilcea"]
    assert "The cost so far is 220." in words_of(svg)
    positions = re.findall(r'aria-label="(Move \d) of 4"', export("graph", "slides", move=2))
    assert positions == [f"Move {n}" for n in range(5)]


def test_each_part_of_a_step_has_a_slide(export):
    slides = export("graph", "slides", part=0, first=1, last=1)
    parts = re.findall(r'aria-label="Step 1 of 6, part (\d) of (\d)"', slides)
    assert len(parts) > 3
    assert parts == [(str(n + 1), str(len(parts))) for n in range(len(parts))]


def test_the_audits_marks_and_its_plot(export):
    assert not drawn(export("graph", "svg", example="overestimate"), "fault")
    marked = export("graph", "svg", example="overestimate", panel="heuristic")
    assert names(marked, "fault") == ["A"]
    assert "Not admissible: h is too high at 1 state." in words_of(marked)
    assert "true cost" in words_of(export("graph", "svg", stage="heuristic"))


def test_both_sides_of_a_comparison(export):
    svg = export("graph", "svg", step=5, vs_algorithm="greedy")
    assert names(svg, "current") == ["Pitesti", "Bucharest"]
    assert re.search(r"A: A\* Step 5 of 6 .* B: Greedy Step 4 of 4", words_of(svg))
    head, *rows = rows_of(export("graph", "csv", vs_algorithm="greedy"))
    a, b = head.index("A: Node taken"), head.index("B: Node taken")
    assert [(row[a], row[b]) for row in rows[4:6]] == [("Fagaras", "Bucharest"), ("Pitesti", "")]
    assert export("graph", "markdown", vs_algorithm="greedy").count("| Step |") == 2


@pytest.mark.parametrize("format", ["svg", "slides"])
@pytest.mark.parametrize(("seed", "maps"), [(1, 1), (2, 2)])
def test_each_side_has_its_own_map(export, format, seed, maps):
    file = export("grid", format, **MAZE, seed=1, vs_seed=seed, vs_algorithm="bfs", last=0)
    defined = re.findall(r' id="(terrain[\w-]*)"', file)
    assert len(defined) == maps
    assert re.findall(r'href="#(terrain[\w-]*)"', file) == [defined[0], defined[-1]]


@pytest.mark.parametrize(
    ("view", "why"),
    [
        ({"stage": "states"}, "The state table is not a picture"),
        ({"solution": 7}, "no solution number 7"),
        ({"move": 1, "max_steps": 1}, "no solution to replay"),
        ({"move": 1, "vs_algorithm": "ucs"}, "A comparison shows whole steps"),
    ],
)
def test_a_view_with_no_picture_is_refused_but_still_has_a_table(visit, export, view, why):
    assert why in visit("/graph/export", 400, format="svg", **view)["export-error"].text
    assert why in visit("/graph/export", **view)["export-obstacle"].text
    assert "Arad" in export("graph", "csv", **view)
