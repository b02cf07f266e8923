"""Trees as people type them: the same tree, or a refusal that names the line."""

from fractions import Fraction

import pytest

from solver import InputError, solve
from solver.games.trees.nested import MAX_NESTING
from solver.games.trees.text import read_tree, with_leaf_value
from solver.games.trees.tree import MAX_NODES

NESTED = "[[3, -12],\n [0.5, 4]]"
STATEMENTS = "A: B C\nB: D E\nC: F G\nvalue(D) = 3\nvalue(E) = -12\nvalue(F) = 0.5\nvalue(G) = 4"
TREE = read_tree("[[3,-12],[1/2,4]]")
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F) if not chr(code).isalpha()}
HABITS = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "full width": lambda text: text.translate(WIDE).replace(" ", "\u3000"),
    "Japanese keys": lambda text: text.replace(",", "、").replace("B C", "B、C").replace("-", "ー"),
    "comments": lambda text: "# week 3 (draft)\n\n" + text.replace("\n", "  # [1, 2]\n"),
    "fences": lambda text: f"```python\n{text}\n```\n",
    "minus sign": lambda text: text.replace("-", "−"),
    "dash": lambda text: text.replace("-", "–"),
    "tabs": lambda text: "\t" + text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "spaced fraction": lambda text: text.replace("0.5", "1 / 2"),
}
OTHER_FORMS = [
    "tree = " + NESTED,
    "```\n# mine\ngame_tree=\n" + NESTED + ";\n```",
    "((3, -12), (.5, +4))",
    "{{3, -12}, {0.5, 4}}",
    "[[3, -12,], [0.5, 4,],],",
    "[[3 -12] [0.5 4]]",
    "[[3; -12]; [0.5; 4]]",
    "[" + " " * 300_000 + NESTED[1:],
    STATEMENTS.replace("0.5", "0,5"),
    STATEMENTS.replace(":", " ->").replace("value", "Value"),
    STATEMENTS.replace("B C", "B, C,").replace("\n", ";\n"),
]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("text", [NESTED, STATEMENTS], ids=["nested", "statements"])
def test_habits_change_neither_the_tree_nor_how_a_leaf_is_edited(text, habit):
    text = HABITS[habit](text)
    assert read_tree(text) == TREE
    edited = with_leaf_value(text, "F", "−2/3")
    assert read_tree(edited).values == TREE.values | {"F": Fraction(-2, 3)}
    assert edited.count("#") == text.count("#")


@pytest.mark.parametrize("text", OTHER_FORMS, ids=range(len(OTHER_FORMS)))
def test_other_ways_to_write_the_same_tree(text):
    assert read_tree(text) == TREE


DICE = "A: B C\nplayer(A) = chance\nvalue(B) = 1\nvalue(C) = 2\n"
REFUSED = [
    ("A: B\nB: C\nC: A", 3, "cycle: A → B → C → A"),
    ("A: B\nvalue(B) = 1\nC: D\nD: C", 3, "cycle"),
    ("A: B C\nB: D\nC: D\nvalue(D) = 1", 3, "only one parent"),
    ("A: B C\nvalue(B) = 1\nC: D", 3, "leaf D has no value"),
    ("A: B C\nB: 3\nC: 4", 2, "name, not its value"),
    ("A: B C\nB: 3\nC: 3", 3, "name, not its value"),
    ("B: C\nA: B\nvalue(C) = 1", 2, "is the root"),
    ("A: B\nvalue(b) = 1", 2, "Did you mean B"),
    ("A: B\nvalue(B) = 1\nvalue(B) = 2", 3, "Line 2 has already"),
    ("A: B\nvalue(B) = 1,000", 2, "decimal or thousands"),
    ("A: B\nvalue(B) = 1,234.5", 2, "“1,234.5” is not a value"),
    ("A: B\nB = 3", 2, "not a statement"),
    ("A: B\nplayer(B) = me", 2, "max, min or chance"),
    (DICE + "p(B) = 0.5\np(C) = 0.4", 6, "add up to 0.9"),
    (DICE + "p(B) = 25%", 5, "add up to 0.75"),
    (DICE + "p(B) = -1\np(C) = 2", 5, "from 0 to 1"),
    ("A: B\nvalue(B) = 1\np(B) = 1", 3, "child of a chance node"),
    ("# nothing\n", 1, "empty"),
    ("[[1, 2],\n[3,, 4]]", 2, "no value"),
    ("[[1, 2],\n[]]", 2, "empty"),
    ("```\n[[1, 2],\n[3, 4]\n```", 2, "not closed"),
    ("[[1, 2],\n[3, 4)]", 2, "do not match"),
    ("[1, 2],\n[3, 4]", 2, "has ended"),
    ("[[1, 2],\n[3, x]]", 2, "“x” is not a value"),
    ("[[1, 2],\nC = [3, 4]]", 2, "“C” is not a value"),
    ("[1,\n1e99]", 2, "not a value"),
    ("[1,\n1/0]", 2, "not a value"),
    ("[1,\n2,000]", 2, "thousands"),
    ("[3 12 8;\n2 4 6]", 2, "two ways"),
    ("[[1,5; 2,5], [3, 4]]", 1, "two ways"),
    ("[1 1/2, 3]", 1, "two ways"),
    ("[\n" * (MAX_NESTING + 1) + "1" + "]" * (MAX_NESTING + 1), MAX_NESTING + 1, "nested 200"),
    ("[\n" + "1," * MAX_NODES + "]", 2, "20,000 nodes"),
]


@pytest.mark.parametrize(("text", "line", "why"), REFUSED, ids=[why for *_, why in REFUSED])
def test_a_bad_tree_is_refused_with_its_line(text, line, why):
    with pytest.raises(InputError, match=f"^Line {line} .*{why}") as refusal:
        solve("game", text=text)
    assert refusal.value.option == "text"


def test_lists_may_be_nested_up_to_the_limit():
    assert solve("game", text="[" * MAX_NESTING + "7" + "]" * MAX_NESTING).verdict.value == 7


@pytest.mark.parametrize(
    ("leaf", "value", "option"), [("B", "1", "leaf"), ("Z", "1", "leaf"), ("D", "1]", "value")]
)
def test_a_bad_edit_is_refused(leaf, value, option):
    with pytest.raises(InputError) as refusal:
        with_leaf_value(NESTED, leaf, value)
    assert refusal.value.option == option
