"""Predict the next step."""

import re
from typing import Any, cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.paths.frame import PathFrame
from searchscope.explorer.view import ViewOptions, read_view, search_options
from searchscope.teaching import predicting
from searchscope.teaching.predicting import QUESTIONS
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import path_tool, tool_page
from solver import InputError, Run
from solver.algorithms import Algorithm
from solver.options import Text
from solver.teaching.practice import practise
from solver.text.messages import msg

routes = Blueprint("predict", __name__)
PICKS = Text("picks", msg("Picks"), msg("The nodes picked so far."), "")
TOOL = path_tool(
    5,
    "predict.page",
    msg("Predict"),
    options=(PICKS, QUESTIONS),
    menu="practise",
    carries="step",
    presents=True,
)


def _read_picks(text: str) -> list[int]:
    if not re.fullmatch(r"([0-9]{1,9}(-[0-9]{1,9})*)?", text):
        raise InputError(PICKS.name, msg("These picks were made in a different search."))
    return [int(node) for node in text.split("-") if node]


@routes.get("/<problem:kind>/predict")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, asked: dict[str, Any]) -> dict[str, object]:
        query = {name: text for name, text in request.args.items() if name not in asked}
        step, picks = read_view(kind, query).step, _read_picks(asked["picks"])
        run = cast(Run, services().runs.get(kind, search_options(query)))
        practice = practise(run, step, picks, asked["questions"])
        frame = PathFrame(run, ViewOptions(step=practice.step.number), services())
        frame.step = practice.step
        return {
            "practice": practice,
            "frame": frame,
            "pending": practice.step.is_last and not run.finished,
            "candidates": predicting.candidates(practice.step, frame.scene),
            "picks": picks[: len(practice.answers)],
            "questions": asked["questions"],
            "say": predicting,
        }

    return tool_page(TOOL, kind, "teaching/predict.html", build)
