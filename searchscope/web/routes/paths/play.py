"""Try it yourself."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from searchscope.teaching.try_it import TRY_IT
from searchscope.teaching.try_it.base import PLAYED
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import NO_SEARCH, Tool, tool_page
from solver import InputError
from solver.algorithms import Algorithm
from solver.options import Switch, Text
from solver.text.messages import msg

routes = Blueprint("play", __name__)
TOOL = Tool(
    7,
    "play.page",
    msg("Try it"),
    tuple(TRY_IT),
    (
        PLAYED,
        Text("picked", msg("Picked"), msg("What is chosen for the next move."), ""),
        Switch("hint", msg("Hint"), msg("Show a best next move."), False),
    ),
    hides=NO_SEARCH,
    menu="practise",
    presents=True,
)


@routes.get("/<problem:kind>/play")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, asked: dict[str, Any]) -> dict[str, object]:
        if not search.problem.as_shipped:  # The hints assume the built-in moves.
            raise InputError("problem", msg("Try it knows only the built-in moves and goal."))
        game = TRY_IT[kind](search.problem, services())
        turn = game.replay(asked["played"])._replace(picked=asked["picked"])
        solved, advice = game.problem.is_goal(turn.state), None
        if solved:
            advice = game.advice(game.problem.start)
        elif asked["hint"]:
            advice = game.advice(turn.state)
            turn = turn._replace(refusal=None, hinted=advice and advice.best_next)
        return {"game": game, "turn": turn, "advice": advice, "solved": solved, **asked}

    return tool_page(TOOL, kind, "teaching/try_it.html", build)
