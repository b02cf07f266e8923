"""The page that sets two runs side by side."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from searchscope.comparison import PREFIX, split_sides
from searchscope.form import Form
from searchscope.frames import comparison_of, render_frame
from searchscope.routes.pages import page_wait
from searchscope.routes.stream import playback
from searchscope.tools import Tool, mistake_page
from solver.errors import InputError
from solver.messages import msg

routes = Blueprint("compare", __name__)
TOOL = Tool(2, "compare.page", msg("Compare"))


@routes.get("/<problem:kind>/compare")
def page(kind: str) -> ResponseReturnValue:
    first, second = split_sides(request.args)
    try:
        both = comparison_of(kind, request.args, wait=page_wait())
    except InputError as error:
        rival = Form(kind, second, None, error, PREFIX)
        return mistake_page(Form(kind, first, None, error), rival=rival)
    return render_template(
        "explorer.html",
        form=Form(kind, first, both.sides[0].search, None),
        rival=Form(kind, second, both.sides[1].search, None, PREFIX),
        view=both.view,
        frame=Markup(render_frame(both)),
    )


@routes.get("/<problem:kind>/compare/frame")
def frame(kind: str) -> str:
    return render_frame(comparison_of(kind, request.args))


@routes.get("/<problem:kind>/compare/stream")
def stream(kind: str) -> Response:
    return playback(lambda view: comparison_of(kind, request.args, view))
