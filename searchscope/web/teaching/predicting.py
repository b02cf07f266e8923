"""What the Predict pages of games and of constraints share: the answers are in the address."""

from collections.abc import Callable, Sequence
from typing import Any

from flask import request

from searchscope.explorer.view import read_view, search_options
from searchscope.web.services import services
from solver.options import Text
from solver.text.messages import msg

BETWEEN_ANSWERS = "_"
ANSWERS = Text("answers", msg("Your answers"), msg("The answers given so far."), "", longest=4500)

Practise = Callable[[Any, int, Sequence[str], int], Any]
"""Given a run, the step to start from, the answers and the number of questions."""


def requested_practice(kind: str, asked: dict[str, Any], practise: Practise) -> dict[str, Any]:
    """The run and the practice that the address describes, as values for a template."""
    query = {name: text for name, text in request.args.items() if name not in asked}
    run = services().runs.get(kind, search_options(query))
    given = [text for text in asked[ANSWERS.name].split(BETWEEN_ANSWERS) if text]
    practice = practise(run, read_view(kind, query).step, given, asked["questions"])
    ran_out = not practice.question and practice.step == run.trace.steps
    return {
        "run": run,
        "practice": practice,
        "pending": ran_out and not run.finished,
        "is_over": ran_out and run.finished,
        "so_far_text": "".join(answer.text + BETWEEN_ANSWERS for answer in practice.answers),
        "questions": asked["questions"],
    }
