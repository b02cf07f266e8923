"""Predict the values and the cuts of a game search."""

from typing import Any, cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.games.frame import GameFrame
from searchscope.explorer.view import ViewOptions, read_view, search_options
from searchscope.scenes.games import draw_tree
from searchscope.teaching import predicting_games
from searchscope.teaching.predicting import QUESTIONS
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import game_tool, tool_page
from solver.games.algorithms.base import GameSearch
from solver.games.run import GameRun
from solver.games.teaching.predict import PRUNED, SEARCHED, practise
from solver.options import Text
from solver.text.messages import msg

routes = Blueprint("predict_game", __name__)
BETWEEN_ANSWERS = "_"
ANSWERS = Text("answers", msg("Your answers"), msg("The answers given so far."), "", longest=2500)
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
        query = {name: text for name, text in request.args.items() if name not in asked}
        run = cast(GameRun, services().runs.get(kind, search_options(query)))
        given = [text for text in asked["answers"].split(BETWEEN_ANSWERS) if text]
        practice = practise(run, read_view(kind, query).step, given, asked["questions"])
        frame, question = GameFrame(run, ViewOptions(practice.step), services()), practice.question
        if question:  # The last step's frame would have the legend of best play.
            frame = GameFrame(run, ViewOptions(question.step.number), services())
        ran_out = not question and practice.step == run.trace.steps
        return {
            "practice": practice,
            "frame": frame,
            "drawn": draw_tree(question.as_posed()) if question else frame.picture(),
            "pending": ran_out and not run.finished,
            "is_over": ran_out and run.finished,
            "so_far_text": "".join(answer.text + BETWEEN_ANSWERS for answer in practice.answers),
            "verdicts": {PRUNED: msg("It is pruned"), SEARCHED: msg("It is searched")},
            "questions": asked["questions"],
            "say": predicting_games,
        }

    return tool_page(TOOL, kind, "teaching/predict_game.html", build)
