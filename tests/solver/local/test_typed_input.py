"""Boards and heights, as people type them."""

import pytest

from solver import InputError, solve
from solver.family import prepare
from solver.local.problems.landscape import MAX_PLACES


def refusal(kind, **options):
    with pytest.raises(InputError) as raised:
        prepare(kind, options)
    return raised.value.option, str(raised.value)


@pytest.mark.parametrize(
    "start",
    ["2,4,1,3", "2 4 1 3", "2413", "[2, 4, 1, 3]", "(2;4;1;3)", "２，４，１，３", "2、4、1、3、"],
)
def test_a_board_is_read_however_it_is_spelt(start):
    result = solve("queens", start=start).result()
    assert (result["path"], result["outcome"]) == (["2,4,1,3"], "found")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "1,3,0,2"}, "from 1 to 4, not “0”"),
        ({"start": "1,2,5,3"}, "from 1 to 4, not “5”"),
        ({"start": "a2 b4 c1 d3"}, "not “a2”"),
        ({"start": "1,2.0"}, "not “2.0”"),
        ({"start": "1,-2"}, "not “-2”"),
        ({"start": "12345678910"}, "not “12345678910”"),
        ({"start": "[]"}, "1 to 32 queens"),
        ({"start": "1," * 33}, "1 to 32 queens"),
        ({"start": "2,4,1,3", "size": 8}, "has 4 queens, but the size is 8"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(options, cause):
    option, said = refusal("queens", **options)
    assert option == "start" and cause in said


@pytest.mark.parametrize(
    "text",
    [
        "1 2.5 -3 1200",
        "1,2.5,-3,1200,,,",
        "1, 2.50, −3, +1.2e3",
        "[1; 2.5; -3; 1200]",
        "{1, 2.5, -3, 1200}",
        '"1","2.5","-3","1200"',
        "1\t2.5\t-3\t1200",
        "１　２．５、－３、１２００",
        "\ufeff1\r\n2.5\r\n\r\n-3\r\n1200\r\n",
        "# Week 3\n1 2.5 -3 #4 5\n1200",
        "```csv\n1,2.5,-3,\n1200\n```",
    ],
)
def test_heights_are_read_however_they_are_spelt(text):
    assert prepare("landscape", {"text": text}).problem.heights == [1, 2.5, -3, 1200]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,5 2,5", "“1,5” could be one height or two"),
        ("1,5;2,5", "“1,5” could be one height or two"),
        ("1,5, 2,5", "“1,5” could be one height or two"),
        ('3,4,"1,200"', "“1,200” could be one height or two"),
        ("1,000,2,000", "“1,000” could be one height or two"),
        ("5 1 000", "“1 000” could be one height or two"),
        ("5 1# cut\n000", "could be one height or two"),
        ('1\n""# none\n3', "Place 2 has no height"),
        ("1,2,,4", "Place 3 has no height"),
        ('1\n""\n3', "Place 2 has no height"),
        ("1,2,#DIV/0!,4", "Place 3 (“#DIV/0!”)"),
        ("1\n#N/A\n3", "Place 2 (“#N/A”)"),
        ("1 5\n2 7\n3 4", "two columns"),
        ("1. 5\n2. 7", "two columns"),
        ("height\n1\n2", "Place 1 (“height”)"),
        ('Hills\n""\n1\n2', "Place 1 (“Hills”)"),
        ("1 nan", "Place 2 (“nan”)"),
        ("1 1/2", "Place 2 (“1/2”)"),
        ("1 -1000001", "within ±1,000,000"),
        ("1 1e999999999", "within ±1,000,000"),
        ("1 0.0000001", "up to 6 decimals"),
        ("# nothing", "This has 0"),
        ("1 " * (MAX_PLACES + 1), f"1 to {MAX_PLACES} heights"),
    ],
    ids=lambda text: text[:20],
)
def test_unclear_heights_are_refused_with_their_cause(text, cause):
    option, said = refusal("landscape", text=text)
    assert option == "text" and cause in said


def test_a_landscape_s_start_counts_from_one():
    for start, path in [(1, [1]), (3, [3, 4]), ("４", [4])]:
        assert solve("landscape", text="5 1 2 9", start=start).result()["path"] == path
    assert refusal("landscape", text="5 1", start=0)[0] == "start"
    assert "no place 3" in refusal("landscape", text="5 1", start=3)[1]
