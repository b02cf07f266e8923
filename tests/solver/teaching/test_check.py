import pytest

from solver import solve
from solver.algorithms import ALGORITHMS
from solver.errors import InputError
from solver.family import prepare
from solver.problems import PROBLEMS
from solver.teaching.check import check_order
from solver.teaching.orders import read_order

LETTERS = "S -> A 1\nS -> B 1\nA -> G 5\nB -> G 2\nstart = S\ngoal = G"


def edge(start, *ends):
    return {"text": f"{start}: {' '.join(ends)}", "start": start, "goal": ends[0]}


def read(kind, typed, **options):
    return read_order(typed, prepare(kind, options).problem)


def check(kind, answer, **options):
    return check_order(prepare(kind, options), answer, options)


@pytest.mark.parametrize(
    "typed",
    [
        *("S A B", "sab", "s,a;b.", "S->A=>B", "S → A → B", "Ｓ、Ａ，Ｂ", "S\r\nA\r\nB\r\n"),
        *("1. S 2. A 3. B", "1) s, 2) a, 3) b", "(1) S (2) A (3) B", "1\tS\n2\tA\n3\tB"),
        *("①S②A③B", "['S', 'A', 'B']", "S then A and B", "S(0) A(1) B (f=1)", "S-A-B"),
        *("Step 0: S Step 1: A Step 2: B", "\ufeffS|A|B", "1.S 2.A 3.B"),
    ],
)
def test_an_order_reads_the_same_however_it_is_typed(typed):
    assert read("graph", typed, text=LETTERS) == ["S", "A", "B"]


@pytest.mark.parametrize(
    ("kind", "options", "typed", "names"),
    [
        ("graph", {}, "rimnicu  vilcea Pitești", ["Rimnicu Vilcea", "Pitesti"]),
        ("graph", {}, "RimnicuVilcea-Rimnicu_Vilcea", ["Rimnicu Vilcea"] * 2),
        ("graph", {"example": "detour"}, "0. 0 1. 2 2. 1", ["0", "2", "1"]),
        ("graph", {"example": "detour"}, "021", ["0", "2", "1"]),
        ("graph", edge("1", "12", "2"), "1 2 12", ["1", "2", "12"]),
        ("graph", edge("a", "A"), "A a", ["A", "a"]),
        ("graph", edge("東京", "大阪"), "東京→大阪", ["東京", "大阪"]),
        ("river", {}, "3,3,L, (3, 2, r) 3 1 R 22r", ["3,3,L", "3,2,R", "3,1,R", "2,2,R"]),
        ("river", {"symmetry": "off"}, "h1 h2 h3 w1,r; ∅,R", ["H1 H2 H3 W1,R", ",R"]),
        ("grid", {"text": "...\n...\n..."}, "0,0,1,0 (2, 1) 2 2", ["0,0", "1,0", "2,1", "2,2"]),
        ("grid", {"text": "...\n...\n..."}, "1) (0, 2) 2) (1, 1)", ["0,2", "1,1"]),
        ("puzzle", {}, "1. 152 483 76_ 2. 152480763", ["152483760", "152480763"]),
        ("knight", {}, "A1 #1, b3 #2", ["a1", "b3"]),
        ("knight", {}, "a1 (Visit 1) b3（2番目） c5 visit 3", ["a1", "b3", "c5"]),
        ("sudoku", {}, "givens, R1C4 = 3 +2", ["givens", "r1c4=3"]),
        ("sudoku", {}, "初期配置 +11、r1c4=3 +7", ["givens", "r1c4=3"]),
        ("sudoku", {}, "1. Start 2. Row 1, column 4=3 (7 forced)", ["givens", "r1c4=3"]),
        ("sudoku", {}, "１行４列＝３ １行５列＝１", ["r1c4=3", "r1c5=1"]),
    ],
)
def test_names_with_spaces_commas_and_digits(kind, options, typed, names):
    assert read(kind, typed, **options) == names


@pytest.mark.parametrize(
    ("kind", "options", "typed", "says"),
    [
        ("graph", {}, "Arad Sibu", "“Sibu”. Did you mean Sibiu?"),
        ("graph", {}, " -> ", "names no states"),
        ("graph", {}, "Arad " * 5000, "up to 20,000"),
        ("graph", edge("ab", "AB"), "Ab", "could be ab or AB"),
        ("grid", {"text": "." * 13 + "\n.#" + "." * 11}, "0,0 1,1 2,0", "“1,1”"),
        ("puzzle", {}, "152483760 15248376", "Board 2"),
        ("sudoku", {}, "r0c0", "neither"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_answers_are_refused(kind, options, typed, says):
    with pytest.raises(InputError, match=says) as refusal:
        read(kind, typed, **options)
    assert refusal.value.option == "answer"


@pytest.mark.parametrize("kind", PROBLEMS)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_solvers_own_order_is_right_with_or_without_the_goal(kind, algorithm):
    options = {"algorithm": algorithm, "max_steps": "60"}
    if not ALGORITHMS[algorithm].suits(prepare(kind, {}).problem):
        pytest.skip("The algorithm does not suit the problem.")
    result = solve(kind, **options).result()
    for order in (result["order"], result["order"] + result["path"][-1:]):
        assert check(kind, " ".join(order), **options).correct


@pytest.mark.parametrize(
    ("answer", "algorithm", "place", "expected", "says"),
    [
        ("S B A", "ucs", 2, "A", "B only lost a tie with A at g = 1. The older"),
        ("S A G", "ucs", 3, "B", "G has g = 6, but B has g = 1"),
        ("S A", "ucs", 3, "B", "goes on to B"),
        ("S A A", "ucs", 3, "B", "expanded already"),
        ("S G", "ucs", 2, "A", "not on the frontier"),
        ("S A B A", "ucs", 4, "G", "takes G"),
        ("S A B G G", "ucs", 5, None, "over by then"),
        ("S A B", "dfs", 3, "G", "newest node is taken first. G was added at step 2"),
        ("S B", "bfs", 2, "A", "both added at step 1"),
    ],
)
def test_the_first_difference_is_explained(answer, algorithm, place, expected, says):
    checked = check("graph", answer, text=LETTERS, algorithm=algorithm)
    assert (checked.correct, checked.first_difference, checked.expected) == (False, place, expected)
    assert says in str(checked.reason)


def test_the_fewest_changes_are_offered():
    checked = check("graph", "S B A", text=LETTERS, algorithm="ucs")
    assert checked.frontier == ["A", "B"]
    assert checked.matches == [{"ties": "newest"}, {"successors": "reversed"}, {"rules": "poole"}]


@pytest.mark.parametrize("asked", [{}, {"rules": "mit"}, {"ties": "newest", "repeats": "closed"}])
@pytest.mark.parametrize("used", [{"algorithm": "dfs", "rules": "pacman"}, {"algorithm": "bfs"}])
def test_every_match_makes_the_answer_right(asked, used):
    order = solve("graph", **used).order()
    matches = check("graph", ", ".join(order), **asked).matches
    assert matches
    for changes in matches:
        assert solve("graph", **asked | changes).order() == order


def test_alternatives_stop_at_their_allowance(monkeypatch):
    monkeypatch.setattr("solver.teaching.check.MAX_EVENTS_TRIED", 10)
    assert not check("graph", "Arad Sibiu Arad Iasi").tried_all


def test_a_name_may_be_cut_short_where_only_one_begins_so():
    assert check_order(prepare("graph", {}), "A S Rimnicu F P B").correct
