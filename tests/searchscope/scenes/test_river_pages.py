import json
from itertools import combinations

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from searchscope.explorer.host import Host
from searchscope.teaching.try_it.base import Illegal
from searchscope.teaching.try_it.river import RiverByHand
from solver.analysis.true_costs import least_costs
from solver.problems.river.problem import VARIANTS
from tests.solver.problems.river_checker import everyone, least, read, replay, space


def test_the_picture_shows_the_key_and_a_skip_names_the_earlier_state(visit):
    page = visit("/river", step=7)
    assert "remembered as 3,1,L" in page["main"].text
    assert "3 husbands, 1 wife" in page["main"].text
    assert "0 husbands, 2 wives" in page["main"].text
    earlier = "leads to 3,0,R, reached at step 5 from 3,2,L"
    assert earlier in page["successors"].text


def test_without_symmetry_the_key_is_who_is_who(visit):
    page = visit("/river", step=2, symmetry="off")
    assert "leads back to the start, H1 H2 H3 W1 W2 W3,L" in page["successors"].text


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("algorithm", ["bfs", "idastar", "bidirectional"])
def test_each_variant_is_drawn_with_its_people(visit, variant, algorithm):
    for step in (0, 4, "end"):
        page = visit("/river", variant=variant, algorithm=algorithm, step=step)
        people = [e for e in page.elements if "person" in e.attributes.get("class", "").split()]
        assert {person.text.strip() for person in people} == everyone(variant, 3)


def test_the_symmetry_page_compares_the_work(visit, eventually):
    assert eventually(lambda: "Still searching" not in visit("/river/symmetry")["main"].text)
    page = visit("/river/symmetry")
    assert page["classes-title"].text == "16 classes against 40 states"
    rows = [[c.text for c in e.inside if c.tag == "td"] for e in page.elements if e.tag == "tr"]
    assert [row[:3] for row in rows[3:5]] == [["On", "11", "34"], ["Off", "11", "634"]]
    assert ["1", "5", "11", "impossible"] in rows


def test_the_symmetry_page_says_what_it_cannot_show(visit):
    assert "up to 12 couples" in visit("/river/symmetry", couples=10_000)["main"].text
    assert "each of the 10 states" in visit("/river/symmetry", variant="wolf")["main"].text
    visit("/puzzle/symmetry", status=404)


def test_the_crossings_command():
    def run(line):
        return CliRunner().invoke(main, ["crossings", *line.split()])

    assert run("--couples 4 --boat 3").output.splitlines()[-1].split() == ["4", "impossible", "9"]
    cells = json.loads(run("--couples 4 --boat 2 --json").output)
    assert [cell["crossings"] for cell in cells] == [1, 5, 11, None]
    assert run("--couples 101").exit_code == 2


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_game_allows_exactly_the_safe_crossings(variant):
    game, allowed = RiverByHand(VARIANTS[variant](3, 3), Host()), set()
    for state in least_costs(game.problem):
        for crew in (c for size in range(5) for c in combinations(everyone(variant, 3), size)):
            try:
                after = game.after(state, "-".join(crew))
            except Illegal:
                continue
            allowed.add((read(game.problem.name(state)), read(game.problem.name(after))))
    assert allowed == set(space(variant, 3, 3).edges)


@pytest.mark.parametrize("variant", VARIANTS)
def test_following_the_hints_takes_the_fewest_crossings(variant):
    game, actions = RiverByHand(VARIANTS[variant](), Host()), []
    state = game.problem.start
    for remaining in range(least(variant, 3, 2), 0, -1):
        advice = game.advice(state)
        assert advice.moves == remaining
        actions.append(game.problem.action(state, advice.best_next))
        state = advice.best_next
    replay(actions, variant, 3, 2)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"played": "H1"}, "W1 is left with H3, without H1"),
        ({"played": "-"}, "cannot cross empty"),
        ({"played": "W1-W2-W3"}, "holds only 2"),
        ({"played": "W1-W2.W3"}, "“W3” is not by the boat"),
        ({"played": "<b>"}, "“<b>” is not by the boat"),
        ({"played": "M1", "variant": "missionaries"}, "(3) than missionaries (2) stay behind"),
        ({"played": "goat", "variant": "wolf"}, "only the farmer can row"),
        ({"couples": 4, "hint": "on"}, "impossible to reach the goal"),
    ],
)
def test_the_game_explains(visit, query, said):
    assert said in visit("/river/play", **query)["status"].text


def test_a_crowd_cannot_be_rowed_by_hand(visit):
    assert "limit is 12 couples" in visit("/river/play", 400, couples=13)["main"].text
