"""Predict which variable is next, and which values go."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from searchscope.explorer.constraints.frame import ConstraintFrame
from searchscope.explorer.view import ViewOptions
from searchscope.scenes.constraints import draw_problem
from searchscope.scenes.constraints.marks import Mark
from searchscope.teaching.constraints import predicting, reasons
from searchscope.teaching.predicting import QUESTIONS
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.teaching.predicting import ANSWERS, requested_practice
from searchscope.web.tools import constraint_tool, tool_page
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.teaching.predict_marks import practise, refuse_unless_predictable
from solver.text.messages import msg

routes = Blueprint("predict_constraints", __name__)
TOOL = constraint_tool(
    5,
    "predict_constraints.page",
    msg("Predict"),
    options=(ANSWERS, QUESTIONS),
    menu="practise",
    carries="step",
    presents=True,
)


@routes.get("/<constraints:kind>/predict")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: ConstraintSearch, asked: dict[str, Any]) -> dict[str, object]:
        refuse_unless_predictable(search)  # Before a worker is set to search.
        shown = requested_practice(kind, asked, practise)
        practice, host = shown["practice"], services()
        frame = ConstraintFrame(shown["run"], ViewOptions(practice.step), host)
        question, keys = practice.question, frame.legend()
        if question and question.takes_many:  # The values that clash are not marked.
            keys = [key for key in keys if Mark.ILLEGAL not in key.symbol.split()]
        drawn = draw_problem(question.posed if question else frame.step, host.lay_out)
        words = {"ask": predicting, "say": reasons}
        return {**shown, **words, "frame": frame, "drawn": drawn, "keys": keys}

    return tool_page(TOOL, kind, "constraints/predict.html", build)
