import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, solve

PLAIN = "S -> A 1\nA -> G 2.5\nS -> G 4\nh(A) = 2\nstart = S\ngoal = G\n"
ENDS = "\nstart = S\ngoal = G"
SPELLINGS = {
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "carriage returns": PLAIN.replace("\n", "\r"),
    "tabs": PLAIN.replace(" ", "\t"),
    "no-break spaces": PLAIN.replace(" ", "\xa0"),
    "tight": PLAIN.replace(" -> ", "->").replace(" = ", "="),
    "comments and gaps": "# A title\n\n" + PLAIN.replace("\n", "  # note -> X\n\n  "),
    "full width": "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in PLAIN),
    "word processor": PLAIN.replace("->", "→").replace("A", "“A”"),
    "long arrows": PLAIN.replace("->", "-->"),
    "backwards": PLAIN.replace("S -> A", "A <- S"),
    "decimal comma": PLAIN.replace("2.5", "2,5"),
    "semicolons": PLAIN.replace("\n", ";\n"),
    "capitals": PLAIN.replace("start", "Start").replace("goal", "GOAL").replace("h(A", "H(a"),
    "edges last": "goal = G\nstart = S\nh(A) = 2\nS: A\nA -> G 2.5\nS -> G 4",
}


def result(text, **options):
    return solve("graph", text=text, **options).result()


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_graph_reads_the_same_however_it_is_typed(text):
    assert list(solve("graph", text=text).steps()) == list(solve("graph", text=PLAIN).steps())
    assert (result(text)["path"], result(text)["cost"]) == (["S", "A", "G"], 3.5)


@pytest.mark.parametrize("arrow", ["--", "<->", "—", "–"])
def test_a_two_way_edge_leads_back(arrow):
    assert result(f"G {arrow} S 2" + ENDS)["cost"] == 2


def test_a_one_way_edge_does_not_lead_back():
    assert result("G -> S 2" + ENDS)["outcome"] == "unreachable"


def test_a_list_of_successors_keeps_its_order():
    found = result("S: C, A B\nB: G" + ENDS, algorithm="bfs")
    assert (found["order"], found["cost"]) == (["S", "C", "A", "B"], 2)


def test_numbers_can_be_names_in_a_list():
    assert result("S: A 1\n1: G" + ENDS)["path"] == ["S", "1", "G"]
    assert result("1: 2 3\nstart = 1\ngoal = 3")["path"] == ["1", "3"]
    assert result('S: G "1"' + ENDS)["cost"] == 1


@pytest.mark.parametrize("name", ["Cluj-Napoca", "Iași", "東京", "A'", "0", "h", "start", "n.1"])
def test_a_name_without_spaces_needs_no_quotes(name):
    assert result(f"S -> {name}\n{name} -> G" + ENDS)["path"] == ["S", name, "G"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab #->:=(),;\"\\'<&{}é東Ａ", min_size=1, max_size=12).filter(str.strip))
def test_any_name_survives_in_quotes(name):
    quoted = '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
    assert result(f"S -> {quoted}\n{quoted} -> G" + ENDS)["path"] == ["S", name, "G"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A -> B -1", "negative"),
        ("h(A) = −1", "negative"),
        ("A -> B nan", "not a number"),
        ("A -> B inf", "not a number"),
        ("A -> B 1e99", "limit"),
        ("A -> B 1,000", "thousands"),
        ("A -> B 1, 2", "not a number"),
        ("A: B 3, C 4", "A -> B 3"),
        ("A -> Old Town", "quotes"),
        ('A -> "Old Town', "not closed"),
        ('A -> ""', "name"),
        ("A ->", "Expected"),
        ("A B 3", "Expected"),
        ("h(Z) = 1", "no node “Z”"),
        ("start = Z", "no node “Z”"),
        ("goal = G Z", "no node “Z”"),
        ("start: S", "start = S"),
        ("Goal: G", "goal = G"),
        ("pos(A) = 1 x", "two numbers"),
    ],
)
def test_a_mistake_names_its_line_and_cause(line, cause):
    with pytest.raises(InputError) as caught:
        result(f"S -> A\r\n\r\n{line}\r\nA -> G" + ENDS)
    assert caught.value.option == "text"
    assert str(caught.value).startswith("Line 3 ")
    assert cause in str(caught.value).partition("”): ")[2]


@pytest.mark.parametrize("line", ["h(A) = 1", "start = A"])
def test_a_contradiction_is_refused(line):
    with pytest.raises(InputError, match="Line 7 "):
        result(PLAIN + line)


def test_nodes_may_be_called_start_and_goal():
    text = "start: A\nA: goal\ngoal: A\nstart = start\ngoal = goal"
    assert result(text)["path"] == ["start", "A", "goal"]


@pytest.mark.parametrize(
    ("text", "option"),
    [("# nothing", "text"), ("S -> G\ngoal = G", "start"), ("S -> G\nstart = S", "goal")],
)
def test_what_is_missing_is_asked_for(text, option):
    with pytest.raises(InputError) as caught:
        result(text)
    assert caught.value.option == option


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.sampled_from([*'SG1,:=()"#\\ \0{', "->", "--", "h", "pos", "goal"]), max_size=8))
def test_any_extra_line_is_read_or_refused_by_number(pieces):
    try:
        assert result("S -> G" + ENDS + "\n" + " ".join(pieces))["outcome"] == "found"
    except InputError as error:
        assert str(error).startswith("Line 4 ")
