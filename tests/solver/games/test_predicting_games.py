"""Predict's questions and marks, against a recursive search that is written out here."""

from fractions import Fraction
from math import inf, isinf
from random import Random

import pytest

from solver import InputError, solve
from solver.games.teaching.guesses import read_guess
from solver.games.teaching.predict import Ask, practise

MEANS = "\n".join(
    [
        *("A: B C", "B: D E F", "C: G H I", *(f"player({n}) = min" for n in "ABC")),
        *(f"value({n}) = {v}" for n, v in zip("DEFGHI", (3, 12, 8, -4, 0, 0), strict=True)),
    ]
)


def random_tree(random, depth):
    if not depth or (depth < 3 and random.random() < 0.2):
        return random.randint(-3, 3)
    return [random_tree(random, depth - 1) for _ in range(random.randint(1, 3))]


def oracle(tree, algorithm, strict, asked, is_max=True, alpha=-inf, beta=inf):
    """The node's value. It notes each prediction, as a value or as whether there is a cut."""
    if not isinstance(tree, list):
        return tree
    values = []
    for child in tree:
        values.append(oracle(child, algorithm, strict, asked, not is_max, alpha, beta))
        value = max(values) if is_max else min(values)
        if algorithm == "alphabeta" and len(values) < len(tree):
            low, high = (value, beta) if is_max else (alpha, value)
            cut = low > high or (low == high and not strict)
            if not isinf(beta if is_max else alpha):
                asked.append("pruned" if cut else "searched")
            if cut:
                return value
            alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
    if algorithm == "expectimax" and not is_max:
        value = Fraction(sum(values), len(values))
    if len(tree) > 1:
        asked.append(str(value))
    return value


def all_questions(run, step=0):
    answers = []
    while question := practise(run, step, answers, 1000).question:
        yield question
        answers.append("pruned" if question.ask is Ask.PRUNING else "0")


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "expectimax"])
@pytest.mark.parametrize("prune", ["ties", "strict"])
def test_the_oracle_gets_full_marks_on_random_trees(algorithm, prune):
    for seed in range(25):
        tree, expected = random_tree(Random(seed), 4), []
        oracle(tree, algorithm, prune == "strict", expected)
        run, answers = solve("game", text=str(tree), algorithm=algorithm, prune=prune), []
        for question in all_questions(run):
            if question.ask is Ask.BOUND:
                values = [child.returned.value for child in question.node.returned_children]
                is_max = question.node.player == "max"
                answers.append(f">= {max(values)}" if is_max else f"<= {min(values)}")
            else:
                answers.append(expected.pop(0))
        assert not expected
        assert practise(run, 0, answers, 1000).count("right") == len(answers)


def test_a_posed_step_holds_neither_the_value_nor_the_cut():
    for seed in range(20):
        for question in all_questions(solve("game", text=str(random_tree(Random(seed), 4)))):
            posed, node = question.as_posed(), question.node
            entered = posed.trace.step(posed.search, posed.trace.entered_at.item(node.row))
            assert [each[:2] for each in posed.windows] == [each[:2] for each in entered.windows]
            assert [each.known for each in posed.path[:-1]] == [
                each.known for each in entered.path[:-1]
            ]
            assert "pruned" not in [child.status for child in posed.node.children]
            assert question.ask is Ask.PRUNING or str(posed.node.known) == "?"


def mark(answers, **options):
    return practise(solve("game", **options), 0, answers, 50).answers[len(answers) - 1].mark


@pytest.mark.parametrize(
    "text",
    [
        *("2", "≤2", "<= 2", "=<2", "<2", "≦２", "＜＝２", "2以下", "at most 2", "2 or less"),
        *("C ≤ 2", "v(C) = 2", "C: <=2", "[-inf, 2]", "(−∞, 2]", "2.0", "4/2", "+2", " 2. "),
    ],
)
def test_a_bound_is_right_however_it_is_typed(text):
    assert mark(["3", text]) == "right"


@pytest.mark.parametrize(
    ("text", "expected"),
    [(text, "right") for text in ("23/3", "２３／３", "7.67", "7.66", "7.7", "7,67", "≈7.667")]
    + [(text, "right") for text in ("7 2/3", "7⅔", "23 / 3", str(23 / 3), "7.666…")]
    + [(text, "wrong") for text in ("8", "7", "7.5", "7.68", "-7.67", "3")],
)
def test_a_mean_may_be_rounded(text, expected):
    assert mark([text], algorithm="expectimax") == expected


@pytest.mark.parametrize(
    ("answers", "options", "expected"),
    [
        (["3", ">=2"], {}, "tie"),  # C is worth 2, but the search knows only that it is no more.
        (["3", ">=3"], {}, "wrong"),
        (["3", "<=3"], {}, "tie"),  # A fail-hard search returns α.
        (["3", "2", "pruned", "2"], {}, "tie"),  # D's true value, from leaves not yet read.
        (["3", "2", "pruned", ">=14"], {}, "wrong"),
        (["3", "2", "searched"], {}, "wrong"),
        (["<=3"], {}, "right"),
        (["[3, 3]"], {}, "right"),
        (["2.5"], {"text": "[2.5, 2.54]"}, "wrong"),
        (["7.66", "-1.33", "3.16"], {"text": MEANS, "algorithm": "expectimax"}, "right"),
        (["0.0"], {"text": "[0.03, -1]"}, "wrong"),
        (["1,000"], {"text": "[1000, 1]"}, "right"),
        (["ー３"], {"text": "[-3, -4]"}, "right"),
        (["1234"], {"text": "[3701/3, 1]"}, "right"),
    ],
)
def test_marks(answers, options, expected):
    assert mark(answers, **options) == expected


@pytest.mark.parametrize(
    "text", ["two", "<=", "1/0", "1 0/0", "2 3", "<=2>=", "nan", "∞", "[1, 2]"]
)
def test_what_is_not_a_value_does_not_count(text):
    assert read_guess(text) is None
    practice = practise(solve("game"), 0, [text], 10)
    assert (practice.answers, practice.unreadable) == ([], text)


@pytest.mark.parametrize("answers", [["x", "3"], ["3", "2", "2"]])
def test_answers_to_other_questions_are_refused(answers):
    with pytest.raises(InputError, match="different search"):
        practise(solve("game"), 0, answers, 10)


def test_it_asks_only_about_later_steps():
    run = solve("game")
    every = [(each.ask, each.answered_at) for each in all_questions(run)]
    for step in range(run.trace.steps + 2):
        later = [(each.ask, each.answered_at) for each in all_questions(run, step)]
        assert later == [each for each in every if each[1] > step]


def test_a_stopped_search_and_a_long_chain_end_the_questions():
    assert [each.answered_at for each in all_questions(solve("game", max_steps=7))] == [6]
    chain = solve(
        "game", text="\n".join(f"n{n}: n{n + 1}" for n in range(3000)) + "\nvalue(n3000)=1"
    )
    assert not list(all_questions(chain))
