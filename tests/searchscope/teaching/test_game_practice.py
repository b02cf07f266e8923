"""The pages Try it and Predict, for games."""

from fractions import Fraction
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import pytest

from examples.nim import Nim
from searchscope.teaching.versus.opponent import play_on
from solver import SimpleGame, solve
from solver.games.adapter import UserGame
from solver.games.family import GAMES
from solver.games.game import Player
from solver.games.problems.tictactoe import TicTacToe
from solver.games.teaching.match import MAX_MOVES, Match

LINES = ("123", "456", "789", "147", "258", "369", "159", "357")


class Gamble(SimpleGame):
    start, default_algorithm = "begin", "minimax"

    def player(self, state):
        return {"begin": "max", "coin": "chance"}.get(state, "min")

    def successors(self, state):
        return {
            "begin": [("<i>toss</i>", "coin"), ("stop", "tails")],
            "coin": [("heads", "heads", Fraction(1, 4)), ("tails", "tails", Fraction(3, 4))],
        }.get(state, [])

    def value(self, state):
        return 1 if state == "heads" else -1

    def draw(self, state):
        return f"<u>{state}</u>"


class Endless(SimpleGame):
    start, default_depth = 0, 1

    def player(self, state):
        return "min"

    def successors(self, state):
        return [("on", state + 1)]

    def estimate(self, state):
        return 0


@pytest.fixture
def visit_own(make_app, monkeypatch, parse):
    """Opens a page of a user's game, which is given a name."""

    def get(game, path, **query):
        kind = path.split("/")[1]
        monkeypatch.setattr(game, "kind", kind)
        monkeypatch.setitem(GAMES.problems, kind, game)
        return parse(make_app().test_client().get(path, query_string=query).text)

    return get


@pytest.fixture
def play(visit, eventually):
    """The page, once its searches have finished."""

    def get(kind="tictactoe", **query):
        def settled():
            return "Still searching" not in visit(f"/{kind}/play", **query)["status"].text

        eventually(settled)
        return visit(f"/{kind}/play", **query)

    return get


def said(page):
    return " ".join(page["status"].text.split())


def played(page):
    return page["game"].attributes["data-played"]


def changes(page, button):
    return dict(parse_qsl(page[button].attributes["data-turn"], keep_blank_values=True))


@pytest.mark.parametrize("visitor", [Player.MAX, Player.MIN])
def test_the_search_never_loses_at_tic_tac_toe(visitor):
    search = cache(lambda start: solve("tictactoe", start=start))
    waiting = [Match(TicTacToe(), visitor)]
    while waiting:
        match = play_on(waiting.pop(), lambda match: search(**match.options())).match
        own = {ply.code for ply in match.plies if ply.player is visitor}
        assert not any(own >= set(line) for line in LINES)
        waiting += map(match.after, match.moves)


@pytest.mark.parametrize(
    ("kind", "query", "start", "verdict"),
    [
        ("tictactoe", {"played": "1"}, "X........", "Exact"),
        (
            "tictactoe",
            {"played": "1", "successors": "reversed", "max_depth": 1},
            "X........",
            "Lim",
        ),
        ("tictactoe", {"played": "1", "algorithm": "mcts", "playouts": 9}, "X........", "Sampled"),
        ("connect4", {"played": "4", "start": "12"}, "124", "Limited by depth: 4 moves"),
        ("connect4", {"side": "min", "max_depth": 2}, "", "Limited by depth: 2 moves"),
    ],
)
def test_the_opponent_is_the_search_in_the_toolbar(play, visit, kind, query, start, verdict):
    page = play(kind, **query)
    options = {name: text for name, text in query.items() if name not in ("played", "side")}
    run = solve(kind, **options | {"start": start})
    assert played(page)[-1] == run.result()["move"]
    assert verdict in said(page)
    assert str(run.verdict.reason) in said(page)
    link = urlsplit([e for e in page["record"].inside if e.tag == "a"][-1].attributes["href"])
    explored = visit(link.path, **dict(parse_qsl(link.query)))
    assert str(run.verdict.reason) in said(explored)


def test_a_move_stands_when_the_settings_change(play):
    page = play(played="1.9")
    assert played(page) == "1.9"
    assert "would have played O5, but the move made stands" in said(page)


def test_undo_takes_back_a_move_and_its_reply(play):
    assert changes(play(played="1.5.2"), "undo")["played"] == "1.5"
    assert "data-turn" not in play(played="5", side="min")["undo"].attributes


def test_a_hint_shows_a_bound_as_a_bound(play):
    def names(**query):
        page = play(played="5.1", hint="on", **query)
        return [page[f"place-{n}"].attributes["aria-label"] for n in (1, 2, 3)]

    assert names() == ["Square 1: O", "Square 2: empty; value 0", "Square 3: empty; value ≤ 0"]
    assert names(algorithm="minimax")[2] == "Square 3: empty; value 0"


@pytest.mark.parametrize(
    ("query", "result"),
    [
        ({"played": "1.4.2.5.3"}, "You win."),
        ({"played": "1.4.2.5.3", "side": "min"}, "The search wins."),
        ({"played": "5.1.2.8.4.6.3.7.9"}, "It is a draw."),
        ({"start": "XXXOO...."}, "You win."),
    ],
)
def test_the_end_of_a_game(play, query, result):
    page = play(**query, hint="on")
    assert result in said(page)
    assert not [each for each in page["places"].inside if "data-turn" in each.attributes]


def test_a_full_column_cannot_be_played(play):
    column = play("connect4", played="1.1.1.1.1.1")["place-1"].attributes
    assert column["aria-label"] == "Column 1: X, O, X, O, X, O, from the bottom"
    assert "data-turn" not in column


def test_a_stopped_search_says_so(play):
    page = play(played="1", max_steps=3)
    assert played(page) == "1"
    assert "Stopped at the step limit" in said(page)
    assert "had not found a move" in said(page)
    assert "It played the best move that it had found" in said(play(played="1", max_steps=1500))


def test_a_long_search_shows_progress_and_makes_no_move(make_app, parse):
    page = parse(make_app().test_client().get("/connect4/play?played=4&max_depth=12").text)
    assert "Still searching" in said(page)
    assert played(page) == "4"


def test_expectimax_moves_at_random_as_min(play):
    pages = [play(played="5.1.2", algorithm="expectimax", dice=dice) for dice in range(6)]
    assert len(set(map(played, pages))) > 1
    assert "moved at random" in said(pages[0])
    assert changes(pages[1], "new-max")["dice"] == "2"


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ({"played": "5.5"}, "Move 2, “5”, cannot be played. Choose one of 1, 2, 3, 4, 6"),
        ({"played": "<b>"}, "Move 1, “<b>”, cannot be played."),
        ({"played": "1.4.2.5.3.6"}, "The game is over before move 6."),
        ({"max_depth": "0"}, "at least one move ahead"),
        ({"side": "chance"}, "must be one of max, min"),
    ],
)
def test_a_bad_address_is_explained(visit, query, why):
    assert why in visit("/tictactoe/play", 400, **query)["main"].text


def test_a_typed_tree_offers_the_real_games(visit):
    visit("/game/play", 404)
    assert "Try it: Connect Four" in visit("/game")["menu-practise"].text


@pytest.mark.parametrize("kind", ["nim", "game", "tictactoe"])
def test_a_users_game_is_played_under_any_name(visit_own, kind):
    page = visit_own(Nim, f"/{kind}/play", played="7")
    assert "The search played 1 from B" in said(page)
    assert page["position"].text.split("\n") == ["A |", "B |", "C "]
    assert page["place-2"].attributes["aria-label"] == "1 from B"
    assert "Question 1" in visit_own(Nim, f"/{kind}/predict")["choices"].text


def test_chance_moves_by_itself_and_a_users_text_stays_text(visit_own):
    page = visit_own(Gamble, "/gamble/play", played="1")
    assert "Chance gave" in said(page)
    assert changes(page, "new-max")["dice"] == "2"
    assert not [each for each in page.elements if each.tag in ("i", "u")]


def test_chance_follows_its_probabilities():
    game = UserGame(Gamble())
    draws = [Match.replay(game, "1", None, dice).at_random() for dice in range(1000)]
    assert 200 < draws.count("1") < 300


def test_an_endless_game_is_played_a_little_at_a_time_and_then_stopped(visit_own):
    assert "Still searching" in said(visit_own(Endless, "/endless/play", side="max"))
    page = visit_own(Endless, "/endless/play", side="max", played="1." * (MAX_MOVES - 1))
    assert "has not ended after 300 moves" in said(page)


@pytest.mark.parametrize("kind", ["game", "tictactoe", "connect4"])
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "expectimax"])
def test_every_game_can_be_predicted_to_a_score(visit, kind, algorithm):
    query, answers = {"algorithm": algorithm, "questions": 4}, []
    query |= {"start": "X...O...."} if kind == "tictactoe" else {}
    for _ in range(4):
        page = visit(f"/{kind}/predict", **query, answers="_".join(answers))
        asks_a_value = bool(page.having("id", "guess"))
        assert ("?" in page["picture"].text) == asks_a_value
        answers.append("99" if asks_a_value else "searched")
    page = visit(f"/{kind}/predict", **query, answers="_".join(answers))
    assert "of 4 questions correctly" in said(page)


@pytest.mark.parametrize(
    ("query", "why"),
    [
        (
            {"answers": "12"},
            "lowest of 3, 12, 8, which is E's. So B is worth 3. You took the other",
        ),
        ({"answers": "3_2"}, "at most 2. That is only a bound, so it is written ≤ 2."),
        ({"answers": "3_2_searched"}, "MAX can already get 3 through B"),
        ({"answers": "3_2_pruned_>=14"}, "its sign points the other way"),
        ({"answers": "3_2_pruned_14_pruned"}, "14, is still above α = 3. So L is searched."),
        ({"answers": "5_5_pruned", "example": "tie", "prune": "strict"}, "a tie does not prune"),
        (
            {"answers": "2_4_3_8_2_5", "example": "chance", "algorithm": "minimax"},
            "1/4 × 8 + 3/4 × 2. So C is worth 3.5. You gave each child the same weight.",
        ),
        ({"answers": "3_<b>"}, "“<b>” is not a value, so it does not count."),
        ({"step": "end"}, "There was no choice to predict here."),
    ],
)
def test_feedback_says_why(visit, query, why):
    assert why in said(visit("/game/predict", **query))


def test_monte_carlo_is_refused_with_a_reason(visit):
    assert "plays at random" in visit("/game/predict", 400, algorithm="mcts")["main"].text


def test_a_late_step_waits_for_the_search(make_app, parse):
    page = parse(make_app().test_client().get("/tictactoe/predict?step=20000").text)
    assert "Still searching" in said(page)
