"""The start and goal that the upload dialog offers."""

import pytest

from searchscope.uploads import Upload, understand

ROADS = "X -> Y\nC -> D\nB -> C\nA -> B\nZ -> Z\n"


@pytest.mark.parametrize(
    ("text", "asked", "expected"),
    [
        ("X -> Y\nB -> C\nC -> D\nA -> B\nZ -> Z\n", {}, ("A", "D")),
        ("X -- Y\nB -- C\nC -- D\nA -- B\n", {}, ("A", "D")),
        (ROADS + "start = B", {}, ("B", "D")),
        (ROADS + "goal = C", {}, ("A", "C")),
        (ROADS, {"start": "X"}, ("X", "Y")),
        (ROADS, {"goal": "C"}, ("A", "C")),
        ("A -> A", {}, ("A", "A")),
    ],
)
def test_the_offered_ends_are_far_apart_and_connected(text, asked, expected):
    settings = understand(Upload(text.encode(), "roads.txt"), None, asked, None).settings
    assert (settings["start"], settings["goal"]) == expected


@pytest.mark.parametrize(("length", "marked"), [(3, ["n3"]), (90, [])])
def test_the_picture_marks_the_goal_only_if_it_reaches_so_far(length, marked):
    chain = "".join(f"n{n} -> n{n + 1}\n" for n in range(length))
    sample = understand(Upload(chain.encode(), "roads.txt"), None, {}, None).sample
    assert [*filter(sample.is_goal, sample.graph.nodes)] == marked
