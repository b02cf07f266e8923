"""Typed problems: what people type, what is too large, and what is not the language at all."""

from itertools import combinations

import pytest

from solver import InputError, solve
from solver.constraints.language import limits
from solver.family import prepare

CLEAN = """\
A B C: red green blue
X Y: -1..2
alldiff(A, B, C)
A != red
X * 2 <= Y or not Y >= 0
abs(X - Y) == 1 and X < 2
"""
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def solutions(text):
    return solve("csp", text=text, solutions="all").result()["solutions"]


def refusal(text, **options):
    with pytest.raises(InputError) as raised:
        prepare("csp", {"text": text, **options})
    return raised.value


def test_the_clean_text_means_what_it_says():
    colourings = ["green red blue", "green blue red", "blue red green", "blue green red"]
    assert [tuple(each.values()) for each in solutions(CLEAN)] == [
        (*colours.split(), *pair)
        for colours in colourings
        for pair in [(-1, 0), (0, -1), (0, 1), (1, 2)]
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.translate(FULL_WIDTH),
        "\ufeff" + CLEAN,
        f"```text\n{CLEAN}```",
        f"# Note: X < Y\n\n{CLEAN}",
        "\n".join(CLEAN.splitlines()[2:] + CLEAN.splitlines()[:2]),
        CLEAN + CLEAN.split("2\n", 1)[1],
        *(
            CLEAN.replace(old, new)
            for old, news in {
                "\n": ["\r\n", "\r", ";\n", ",\n", "  # so: X = 9\n", " \n\n\t"],
                " ": ["\t", "\xa0", "   "],
                "!=": ["≠", "<>"],
                "==": ["="],
                "<=": ["≤", "≦"],
                ">=": ["≥", "≧"],
                "-": ["−", "–"],
                " * ": ["×", "*"],
                " or ": [" OR ", "||", " ∨ "],
                " and ": [" And ", " && ", "∧"],
                "not ": ["NOT ", "¬"],
                "abs(": ["ABS ("],
                "alldiff": ["AllDiff", "AllDifferent "],
                "(A, B, C)": ["(A B C)", "([A,B,C])", "(A、B、C)"],
                "A B C:": ["A, B, C :", "{A,B,C}:"],
                "red green blue": ["{red, green, blue}", "[red,green,blue,]", "red、green、blue"],
                "-1..2": ["-1 0 1 2", "{-1,0,1,2}", "-1…2", "-1 .. 2", "-1, 0, ..., 2", "-1, 0..2"],
            }.items()
            for new in news
        ),
    ],
    ids=lambda _: "",
)
def test_other_spellings_give_the_same_problem(text):
    assert text != CLEAN and solutions(text) == solutions(CLEAN)


@pytest.mark.parametrize(
    "line", ["X：１〜３", "X: 1~3", "X in {1, 2, 3}", "X in 1..3", "X ∈ {1..3}", "X = {1,2,3}"]
)
def test_a_textbooks_declaration_is_read(line):
    assert solve("csp", text=line, algorithm="ac3").result()["domains"] == {"X": [1, 2, 3]}


def test_a_variable_with_both_kinds_of_value_is_compared_with_either():
    assert solutions("Z: none 1 2\nZ != 1 and Z != none") == [{"Z": 2}]


def test_names_may_be_japanese_and_accents_may_be_typed_either_way():
    assert solutions("東京、大阪：赤　青\n東京≠大阪\n東京＝青") == [{"東京": "青", "大阪": "赤"}]
    assert solutions("Z: café thé\nZ == cafe\u0301") == [{"Z": "café"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Z: 1-4", "as in 1..4"),
        ("Variables: A, B", "Leave out headings"),
        ("Z: light-blue red", "cannot have a hyphen"),
        ("C1: X < Y", "Leave out headings and labels"),
        ("Z: -3 to -1", "as in 1..4"),
        ("Z: 1 through 4", "as in 1..4"),
        ("Z: 4..1", "from low to high"),
        ("Z: a..d", "takes only numbers, as in 1..4"),
        ("Z: 2, 4, ..., 10", "goes up in ones"),
        ("Z: 1 3 … 9", "goes up in ones"),
        ("Z: range(1, 5)", "Brackets may go only"),
        ("Z: [1..4)", "Brackets may go only"),
        ("Z: 1 2 (the rows)", "Brackets may go only"),
        ("D(Z): 1 2", "Brackets may go only"),
        ("Z: light blue, dark red", "“light blue” one item or two"),
        ("New York, Ohio: 1 2", "“New York” one item or two"),
        ("Z: 1,5 2,6", "“5 2” one item or two"),
        ("Z: 1.5", "not a whole number"),
        ("Z: 1,000", "not a whole number"),
        ("Z: 1 2 1", "1 is listed twice"),
        ("X: 1 2", "X already has values"),
        ("X in {1, 2}", "X already has values"),
        ("Z Z: 1 2", "Z is listed twice"),
        ("Z: X", "both a variable and a value"),
        ("Z:", "their values"),
        ("not: 1 2", "not a name"),
        ("- X < Y", "bullet"),
        ("X != Y != 2", "alldiff"),
        ("(X < 2) == (Y < 2) == (X < Y)", "chain of conditions"),
        ("X == 1 or 2", "“or” needs a comparison"),
        ("X + (Y < 2) == 2", "not a comparison"),
        ("A < blue", "A is not one"),
        ("A == 1", "A is never a number"),
        ("X + 1 != red", "red is never a number"),
        ("A == bleu", "Did you mean blue"),
        ("x < Y", "Did you mean X"),
        ("2X < Y", "a product needs *"),
        ("X / 2 == Y", "“/” was not expected"),
        ("X ** 2 == Y", "“**” was not expected"),
        ("X == 1 => Y == 2", "write not (P) or Q"),
        ("|X - Y| == 1", "write abs(X - Y)"),
        ("X < Y; Y < 3", "one constraint on each line"),
        ("abs(X - Y == 1", "ends too soon"),
        ("X + Y", "compares things"),
        ("1 < 2", "this one has 0"),
        ("alldiff(X)", "two or more variables"),
        ("alldiff(X, Y + 1)", "two or more variables"),
        ("alldiff(X, X)", "X is listed twice"),
        ("not alldiff(X, Y)", "line of its own"),
        ("pos(Z) = 1 2", "no variable “Z”"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_its_cause(line, cause):
    error = refusal(f"X Y: 1..3\r\n\r\nA: red blue\r\n{line}\r\nX != Y")
    assert error.option == "text" and f"Line 4 (“{line}”)" in str(error) and cause in str(error)


def names(count):
    return [f"V{number}" for number in range(count)]


def with_constraints(count):
    """Two alldiffs, and then as many more as are needed, each on one variable."""
    variables = " ".join(names(100))
    lines = [f"{variables}: 1 2", *[f"alldiff({variables})"] * 2, *["V0 > 0"] * (count - 9900)]
    return "\n".join(lines)


def with_symbols(count):
    return "X < " + "-" * (1 - count % 2) + "Y" + " + Y" * ((count - 3) // 2)


def with_symbols_on_a_pair(count):
    whole, rest = divmod(count - 3, 100)
    return "\n".join(["X Y: 1 2", *[with_symbols(100)] * whole, with_symbols(rest + 3)])


OF_SIZE = [
    ("MAX_VARIABLES", lambda n: "\n".join(f"{name}: 1" for name in names(n)), "variables"),
    ("MAX_VALUES", lambda n: f"X: 1\nY: 1..{n}", "values"),
    ("MAX_VALUES", lambda n: f"X: {' '.join(names(n))}", "values"),
    ("MAX_NUMBER", lambda n: f"X: -{n}", "whole number"),
    ("MAX_NUMBER", lambda n: f"X: 1\nX < {n}", "whole number"),
    ("MAX_NAME_LENGTH", lambda n: f"{'X' * n}: 1", "characters"),
    ("MAX_NAME_LENGTH", lambda n: f"X: {'v' * n}", "characters"),
    ("MAX_CONSTRAINTS", with_constraints, "constraints"),
    ("MAX_SCOPE", lambda n: f"{' '.join(names(n))}: 1 2\n{'+'.join(names(n))} > 0", "variables"),
    ("MAX_SYMBOLS", lambda n: f"X Y: 1 2\n{with_symbols(n)}", "names, numbers and signs"),
    ("MAX_SYMBOLS_ON_A_PAIR", with_symbols_on_a_pair, "on one pair"),
    ("MAX_NESTING", lambda n: f"X: 1\n{'(' * n}X{')' * n} > 0", "nest"),
    ("MAX_NESTING", lambda n: f"X: 1\n{'-' * n}X > 0", "nest"),
    ("MAX_NESTING", lambda n: f"X: 1\n{'not ' * n}X > 0", "nest"),
]


@pytest.mark.parametrize(("limit", "text_of", "cause"), OF_SIZE)
def test_a_limit_may_be_reached_but_not_passed(limit, text_of, cause):
    most = getattr(limits, limit)
    assert solve("csp", text=text_of(most), max_steps=3).trace.steps
    said, last_line = str(refusal(text_of(most + 1))), text_of(most + 1).count("\n") + 1
    assert f"Line {last_line} " in said and f"{most:,}" in said and cause in said


def test_every_limit_is_tested():
    tested = {limit for limit, *_ in OF_SIZE} | {"MAX_TEXT_LENGTH", "MAX_COMBINATIONS"}
    assert tested == {name for name in vars(limits) if name.startswith("MAX_")}


def test_a_text_may_be_only_so_long():
    longest = "X: 1 #".ljust(limits.MAX_TEXT_LENGTH, "x")
    assert solutions(longest) == [{"X": 1}]
    assert f"{limits.MAX_TEXT_LENGTH:,}" in str(refusal(longest + "x"))


@pytest.mark.parametrize(("option", "value"), [("inference", "mac"), ("algorithm", "ac3")])
def test_only_arc_consistency_refuses_a_constraint_of_too_many_combinations(option, value):
    most = limits.MAX_COMBINATIONS // 10_000
    within, beyond = (f"X Y: 1..100\nZ: 1..{n}\nX + Y >= Z" for n in (most, most + 1))
    assert solve("csp", text=within, **{option: value}).succeeded
    assert solve("csp", text=beyond, inference="forward").succeeded
    error = refusal(beyond, **{option: value})
    assert error.option == option and "“X + Y >= Z”" in str(error)
    assert f"{limits.MAX_COMBINATIONS:,}" in str(error)


@pytest.mark.parametrize(
    "line",
    [
        "Z: -1000000..1000000",
        "Z: " + "1..100 " * 5000,
        "Z: " + "9" * 40_000,
        "Z: " + "(" * 20_000 + "1" + ")" * 20_000,
        "X < " + "9" * 40_000,
        "(" * 40_000,
        "X < " + "-" * 40_000 + "1",
        "X < 9" + " * 9" * 10_000,
        "X < 9 ** 9 ** 9 ** 9",
        "alldiff(" + "X " * 20_000 + ")",
    ],
    ids=lambda line: line[:12],
)
def test_text_far_past_a_limit_gets_a_short_message(line):
    said = str(refusal(f"X: 1\n{line}"))
    assert "Line 2 " in said and len(said) < 300


def test_products_are_exact_however_large():
    text = "X: 999999 1000000\n" + "X * " * 40 + "X + 1 > " + "1000000 * " * 40 + "1000000"
    assert solutions(text) == [{"X": 1_000_000}]


@pytest.mark.parametrize(
    "code",
    [
        "open('ran', 'w') == X",
        "__import__('pathlib').Path('ran').touch() == X",
        "X == 1 and exec(\"open('ran', 'w')\")",
        "X.__class__ == X",
        "X == (lambda: 1)()",
        "X == [n for n in (1,)][0]",
        "X == 1 if X else 2",
        "(X := 1) == 1",
        "X == True",
        "X == max(X, 1)",
        "f'{X}' == X",
        "import os",
    ],
)
def test_python_is_refused_and_not_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Line 2 " in str(refusal(f"X: 1 2\n{code}"))
    assert not list(tmp_path.iterdir())


def test_python_s_own_names_are_only_names():
    text = "__import__ exit lambda: None True\n" + "\n".join(
        f"{a} == {b}" for a, b in combinations(["__import__", "exit", "lambda"], 2)
    )
    assert [set(each.values()) for each in solutions(text)] == [{"None"}, {"True"}]
