import pytest

from solver import InputError, Problem, solve


def graph(lines, **options):
    text = lines.replace("; ", "\n") + "\nstart = S\ngoal = G"
    return solve("graph", text=text, **options).result()


class Counting(Problem):
    """Endless, so its estimates cannot be audited and its states cannot be used up."""

    start = 0

    def moves(self, state):
        return [(state + 1, 1)]

    def is_goal(self, state):
        return state == -1


@pytest.mark.parametrize(
    ("lines", "optimal", "guaranteed", "words"),
    [
        ("S -> A; A -> G; S -> G 3; h(A) = 1", "proven", True, "proven cheapest"),
        ("S -> A; A -> G; S -> G 9; h(A) = 3", "proven", False, "luck"),
        ("S -> A; A -> G; S -> G 3; h(A) = 3", "no", False, "not the cheapest: S → A → G costs 2"),
        ("S -> A; A -> G; S -> B; h(B) = 99", "proven", True, "proven cheapest"),
        ("S -> G 2; h(G) = 1", "proven", False, "luck"),
    ],
)
def test_a_guarantee_is_told_from_luck(lines, optimal, guaranteed, words):
    result = graph(lines)
    assert (result["optimal"], result["guaranteed"]) == (optimal, guaranteed)
    assert result["best_cost"] == 2
    assert words in result["reason"]


def test_astar_reopens_a_state_on_a_cheaper_path():
    result = solve("graph", example="reopening").result()
    assert (result["order"], result["cost"]) == (["A", "C", "B", "C"], 9)


def test_a_stale_entry_is_a_step_but_not_an_expansion():
    result = graph("S -> A 5; S -> B; B -> A; A -> G 9", algorithm="ucs")
    assert (result["order"], result["steps"]) == (["S", "B", "A"], 5)


@pytest.mark.parametrize(("limit", "outcome"), [("0.3", "found"), ("0.2999", "over-cost")])
def test_decimal_costs_meet_the_limit_exactly(limit, outcome):
    assert graph("S -> A 0.1; A -> G 0.2", max_cost=limit)["outcome"] == outcome


def test_a_dropped_cheaper_path_spoils_the_proof():
    lines = "S -> A 5; S -> B; B -> A; A -> G"
    assert graph(lines, algorithm="bfs", max_cost=5)["outcome"] == "stopped"
    assert graph(lines, algorithm="ucs", max_cost=5)["cost"] == 3


@pytest.mark.parametrize(("limit", "outcome"), [(0, "stopped"), (2, "stopped"), (3, "found")])
def test_the_last_allowed_step_is_taken(limit, outcome):
    result = graph("S -> A; A -> G", max_steps=limit)
    assert (result["outcome"], result["steps"]) == (outcome, limit)


def test_using_up_the_space_on_the_last_allowed_step_is_a_proof():
    assert graph("S -> A; G:", max_steps=2)["outcome"] == "unreachable"


@pytest.mark.parametrize(
    ("limit", "outcome", "words"),
    [
        ({"max_steps": 9}, "stopped", "9 steps"),
        ({"max_seconds": "0.001"}, "stopped", "time limit"),
        ({"max_depth": 9}, "stopped", "depth limit of 9"),
        ({"max_cost": 9}, "over-cost", "9 or less"),
    ],
)
def test_a_limit_ends_an_endless_search_and_is_named(limit, outcome, words):
    result = solve(Counting(), **limit).result()
    assert (result["outcome"], result["cost"], result["guaranteed"]) == (outcome, None, False)
    assert words in result["reason"]


def test_another_goal_does_not_use_the_given_estimates():
    result = solve("graph", example="romania", goal="Craiova").result()
    assert (result["cost"], result["guaranteed"]) == (366, True)
    assert result["warnings"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"max_step": 9}, "Did you mean max_steps"),
        ({"algorithm": "a star"}, "astar"),
        ({"goal": "Bukarest"}, "Bucharest"),
        ({"start": "Nowhere"}, "no node"),
        ({"max_cost": -1}, "from 0"),
        ({"max_cost": "nan"}, "number"),
        ({"max_steps": 10**12}, "5,000,000"),
    ],
)
def test_bad_input_is_an_error_and_never_no_path(options, words):
    with pytest.raises(InputError, match=words) as caught:
        solve("graph", **options)
    assert [caught.value.option] == list(options)


@pytest.mark.parametrize(("weight", "lucky"), [(0, False), (1, False), (1.1, True)])
def test_a_weight_that_does_not_inflate_h_is_not_called_luck(weight, lucky):
    verdict = solve("graph", algorithm="wastar", weight=weight).verdict
    assert (verdict.optimal, verdict.guaranteed) == ("proven", False)
    assert ("luck" in str(verdict.reason), "luck" in str(verdict.headline)) == (lucky, lucky)
