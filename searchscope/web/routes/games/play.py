"""Play against the search."""

from typing import Any, cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import search_options
from searchscope.teaching.try_it.base import PLAYED
from searchscope.teaching.versus import controls, wording
from searchscope.teaching.versus.opponent import play_on
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import game_tool, tool_page
from solver import InputError
from solver.games.algorithms.base import GameSearch
from solver.games.game import Player
from solver.games.problems.in_a_row import InARow
from solver.games.run import GameRun
from solver.games.simple import SimpleGame
from solver.games.teaching.match import Match
from solver.options import Choice, Switch, Whole
from solver.text.messages import msg

routes = Blueprint("play_game", __name__)
SIDE = Choice(
    "side",
    msg("Your side"),
    msg("The side that you play. X is MAX. By default, you have the first move."),
    choices={player: msg("{title}", title=player.name) for player in (Player.MAX, Player.MIN)},
)
DICE = Whole("dice", msg("Dice"), msg("Fixes the moves that are made at random."), 1, high=10**9)
HINT = Switch("hint", msg("Hint"), msg("Show the value of each of your moves."), False)
TOOL = game_tool(
    7,
    "play_game.page",
    msg("Try it"),
    options=(SIDE, PLAYED, HINT, DICE),
    menu="practise",
    presents=True,
    # No option starts a typed tree's search from one of its inner nodes.
    suits=lambda problem: issubclass(problem, InARow | SimpleGame),
)


@routes.get("/<games:kind>/play")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: GameSearch, asked: dict[str, Any]) -> dict[str, object]:
        if search.rules.max_depth == 0:
            why = msg("To choose a move, the search must look at least one move ahead.")
            raise InputError("max_depth", why)
        options = {n: text for n, text in search_options(request.args).items() if n not in asked}

        def search_from(match: Match) -> GameRun:
            return cast(GameRun, services().runs.get(kind, options | match.options()))

        match = Match.replay(search.problem, asked["played"], asked["side"], asked["dice"])
        turn = play_on(match, search_from, asked["hint"])
        return {"turn": turn, "sides": SIDE.choices, "buttons": controls, "say": wording}

    return tool_page(TOOL, kind, "teaching/versus.html", build)
