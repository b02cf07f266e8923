"""In the textbook's tree, B = 3, C ≤ 2 and D = 2, and I and J are pruned."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from solver import InputError, solve
from solver.family import prepare
from solver.games.teaching.check import Checker, check_tree
from tests.solver.games.by_hand import Paper, random_tree

TREES = [random_tree(Random(seed)) for seed in range(120)]


def checked(values="", pruned="", **options):
    return check_tree(prepare("game", options), values, pruned)


def causes(check):
    return [each.slip or dict(each.changes) for each in check.matches.found]


def said(message):
    return str(message).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("habits", "options"),
    [
        ((), {}),
        (("fail hard",), {}),
        (("knuth",), {}),
        (("strict",), {"rules": "pacman"}),
        (("from the right", "min first"), {"successors": "reversed", "root_player": "min"}),
        (("no pruning",), {"algorithm": "minimax"}),
    ],
)
def test_a_right_answer_is_right_in_every_courses_style(habits, options):
    for tree in TREES:
        check = checked(*Paper(tree, *habits).answer, text=str(tree), **options)
        assert check.correct and not check.unchecked, (tree, check.reason)


def test_true_values_are_never_called_wrong():
    for tree in TREES:
        assert checked(Paper(tree, "no pruning").answer[0], text=str(tree)).correct


def test_any_one_false_value_or_leaf_is_found():
    for tree in TREES[:25]:
        paper, checker = Paper(tree), Checker(prepare("game", {"text": str(tree)}))
        for node in list(paper.children)[:6]:
            assert checker.check(f"{node}=77").first.node == node
        for leaf in list(paper.leaves)[:6]:
            result = checker.check(pruned=" ".join(paper.pruned ^ {leaf}) or "none").result()
            assert result["pruned"]["missed"] + result["pruned"]["not_pruned"] == [leaf]


@pytest.mark.parametrize(
    ("habits", "cause"),
    [
        (("strict",), {"prune": "strict"}),
        (("from the right",), {"successors": "reversed"}),
        (("min first",), {"root_player": "min"}),
        (("no pruning",), {"algorithm": "minimax"}),
        (("parent only",), "no-deep-cuts"),
        (("global",), "leaking-bounds"),
        (("early",), "cut-too-early"),
    ],
)
def test_a_students_habit_is_named(habits, cause, monkeypatch):
    monkeypatch.setattr("solver.games.teaching.check.MAX_MATCHES", 99)
    checks = [checked(*Paper(tree, *habits).answer, text=str(tree)) for tree in TREES]
    wrong = [check for check in checks if not check.correct]
    assert len(wrong) > 10 and all(cause in causes(check) for check in wrong)


def test_two_habits_are_named_and_the_rules_make_the_answer_right():
    pairs = 0
    for tree in TREES[:40]:
        answer = Paper(tree, "strict", "from the right").answer
        for match in checked(*answer, text=str(tree)).matches.found:
            pairs += len(match.changes) == 2
            assert match.slip or checked(*answer, text=str(tree), **match.changes).correct
    assert pairs > 5


@pytest.mark.parametrize(
    ("values", "pruned", "options", "cause"),
    [
        ("", "J", {}, "cut-too-late"),
        ("", "C", {}, "named-the-cut-nodes"),
        ("", "E F G H K L M", {}, "named-the-read-leaves"),
        ("", "none", {"root_player": "min", "text": "[[1, 2], [3, 4]]"}, "only-alpha-cuts"),
        ("", "none", {}, "only-beta-cuts"),
        ("", "I J", {"algorithm": "minimax"}, {"algorithm": "alphabeta"}),
        ("23/3", "", {"algorithm": "minimax"}, {"algorithm": "expectimax"}),
        ("3", "", {"algorithm": "expectimax"}, {"algorithm": "minimax"}),
        ("B=23", "", {"algorithm": "expectimax"}, "sum-for-mean"),
        ("C=5", "", {"example": "chance", "algorithm": "minimax"}, "unweighted-mean"),
        ("B=2 C=2", "", {"example": "chance", "algorithm": "minimax"}, "chance-as-min"),
        ("B=4 C=8", "", {"example": "chance", "algorithm": "minimax"}, "chance-as-max"),
        ("1", "", {"text": "A: B C\nplayer(A)=max\nvalue(B)=1\nvalue(C)=2"}, "swapped-players"),
    ],
)
def test_other_slips(values, pruned, options, cause):
    check = checked(values, pruned, **options)
    assert not check.correct and cause in causes(check)


def test_a_bound_that_forgets_the_best_child_is_named():
    assert "latest-bound" in causes(checked(pruned="F", text="[5, [2, 9], [4, 9]]"))


def test_a_rule_may_explain_the_cuts_alone():
    check = checked("A=77", "I", example="tie")
    assert check.matches.partial and {"prune": "strict"} in causes(check)


@pytest.mark.parametrize(
    "values",
    [
        "A=3, B=3, C≤2",
        "a = 3; b: 3; c <= 2.",
        "A=3\r\nB=3\r\nC<2\r\n",
        "Ａ＝３、Ｂ＝３、Ｃ≦２",
        "A 3 B 3 C ≤2",
        "v(A)=3 and value(B) = 3.0, node C: ≤ 2",
        "root=3, B=[3, 3], C=[-∞, 2]",
        "{A: 3, B -> 6/2, C = <=2}",
        "A=3,0 B=3,C=<2",
        "A=3　B=3　C=2以下",
    ],
)
def test_values_are_read_as_people_write_them(values):
    check = checked(values)
    assert check.correct and [item.node for item in check.values] == ["A", "B", "C"]
    assert not check.notes


@pytest.mark.parametrize(
    "pruned", ["I J", "j,i", "Ｉ、Ｊ", "IJ", "I and J.", "{I, J}", "C-I C→J", "I(4), J=6", "4, 6"]
)
def test_leaves_are_read_as_people_write_them(pruned):
    assert checked(pruned=pruned).correct


@pytest.mark.parametrize("value", ["23/3", "7 2/3", "7⅔", "7.7", "7,66"])
def test_a_mean_may_be_a_fraction_or_a_decimal(value):
    assert checked(f"B={value} C=4", algorithm="expectimax").correct


def test_names_may_have_spaces_be_numbers_or_differ_only_in_case():
    text = '1: "go left" a\na: A 2\nvalue("go left") = 5\nvalue(A) = -1\nvalue(2) = 9'
    check = checked('1=5, go left = 5, a≤ー1, "A"=−1, 2=✗', "2", text=text)
    assert check.correct and len(check.values) == 5


@pytest.mark.parametrize(
    ("values", "options", "note"),
    [
        ("C=2", {}, "only a bound: C ≤ 2"),
        ("D≤2", {}, "the exact value: D = 2"),
        ("C≤3", {}, "fail-hard"),
        ("C=1", {"example": "tie"}, "learns less: C ≤ 5"),
        ("7.67", {"algorithm": "expectimax"}, "Without rounding: A = 23/3"),
    ],
)
def test_another_way_to_be_right_gets_a_note(values, options, note):
    check = checked(values, **options)
    assert check.correct and note in said(check.notes[0])


@pytest.mark.parametrize(
    ("values", "pruned", "event", "words"),
    [
        ("A=9 C≥2", "", "cut C", "points the other way"),
        ("A=12 B=12", "", "return B", "MIN takes the lowest of 3, 12, 8."),
        ("D=14", "none", "cut C", "I is pruned. After H, C has v = 2"),
        ("", "I J L M", "leaf L", "D has v = 14, and a cut needs v ≤ α = 3"),
        ("", "I J D", "enter D", "D is not pruned"),
        ("", "H I J", "enter C", "C is not pruned"),
        ("B=x", "", "enter B", "always reads a first child"),
    ],
)
def test_the_first_mistake_is_explained_at_its_step(values, pruned, event, words):
    check = checked(values, pruned)
    assert list(solve("game").choices())[check.step - 1] == event and words in said(check.reason)


def test_the_reply_says_what_was_not_checked():
    assert "for B, C, D. You listed no pruned leaves" in str(checked("3").unchecked)
    assert "no values" in str(checked(pruned="I J").unchecked)


def test_a_node_at_the_depth_limit_is_a_leaf():
    estimates = "".join(f"value({n}) = {v}\n" for n, v in zip("BDEF", "5191", strict=True))
    text = "A: B C\nC: D E\nE: F\n" + estimates
    assert checked("A=5 C≤1", "E", text=text, max_depth=2).correct


@pytest.mark.parametrize(
    ("values", "pruned", "options", "option"),
    [
        ("", " ", {}, "values"),
        ("Z=3", "", {}, "values"),
        ("3 3 2", "", {}, "values"),
        ("A=3 B=", "", {}, "values"),
        ("A=1/0", "", {}, "values"),
        ("A=3 A=4", "", {}, "values"),
        ("B=[3, 8]", "", {}, "values"),
        ("", "2", {}, "pruned"),
        ("", "I Q", {}, "pruned"),
        ("3", "", {"algorithm": "mcts"}, "algorithm"),
        ("3", "", {"max_steps": 4}, "max_steps"),
    ],
)
def test_what_cannot_be_checked_is_refused(values, pruned, options, option):
    with pytest.raises(InputError) as refusal:
        checked(values, pruned, **options)
    assert refusal.value.option == option


def test_any_text_is_checked_or_refused():
    random, checker = Random(1), Checker(prepare("game", {}))
    pieces = [*'AICx=:≤<>,;.-/()[]{}"\n 0129∞と²٣', "inf", "none", "v(", "and "]
    for _ in range(4000):
        text = "".join(random.choices(pieces, k=random.randint(1, 9)))
        for answer in ((text, ""), ("", text)):
            try:
                str(checker.check(*answer).reason)
            except InputError as error:
                str(error)


def test_a_deep_tree_needs_no_recursion():
    text = "".join(f"n{n}: n{n + 1}\n" for n in range(3000)) + "value(n3000) = 1"
    assert not checked("2", "n1", text=text).correct


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["--values", "A=3", "--pruned", "I,J"], 0, "Correct."),
        (["--example", "tie", "--pruned", "I"], 1, "--prune strict: "),
        (["--values", "Z=3"], 2, "--values: The tree has no node"),
        (["--values", "3", "--algorithm", "mcts"], 2, "plays at random"),
    ],
)
def test_the_command(flags, status, words):
    result = CliRunner().invoke(main, ["check", "game", *flags])
    assert result.exit_code == status and words in result.output
    printed = json.loads(CliRunner().invoke(main, ["check", "game", *flags, "--json"]).stdout)
    assert printed.get("correct") is {0: True, 1: False, 2: None}[status]


def test_a_bound_will_do_below_the_root_but_not_at_it():
    search = prepare("game", {})
    assert check_tree(search, "B<=3").correct
    assert not check_tree(search, "A>=3").correct
