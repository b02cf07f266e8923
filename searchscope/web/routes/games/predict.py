"""Predict the values and the cuts of a game search."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from searchscope.explorer.games.frame import GameFrame
from searchscope.explorer.view import ViewOptions
from searchscope.scenes.games import draw_tree
from searchscope.teaching import predicting_games
from searchscope.teaching.predicting import QUESTIONS
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.teaching.predicting import ANSWERS, requested_practice
from searchscope.web.tools import game_tool, tool_page
from solver.games.algorithms.base import GameSearch
from solver.games.teaching.predict import PRUNED, SEARCHED, practise
from solver.text.messages import msg

routes = Blueprint("predict_game", __name__)
TOOL = game_tool(
    5,
    "predict_game.page",
    msg("Predict"),
    options=(ANSWERS, QUESTIONS),
    menu="practise",
    carries="step",
    presents=True,
)


@routes.get("/<games:kind>/predict")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: GameSearch, asked: dict[str, Any]) -> dict[str, object]:
        shown = requested_practice(kind, asked, practise)
        run, practice = shown["run"], shown["practice"]
        frame, question = GameFrame(run, ViewOptions(practice.step), services()), practice.question
        if question:  # The last step's frame would have the legend of best play.
            frame = GameFrame(run, ViewOptions(question.step.number), services())
        return {
            **shown,
            "frame": frame,
            "drawn": draw_tree(question.as_posed()) if question else frame.picture(),
            "verdicts": {PRUNED: msg("It is pruned"), SEARCHED: msg("It is searched")},
            "say": predicting_games,
        }

    return tool_page(TOOL, kind, "teaching/predict_game.html", build)
