"""The page that sets two runs side by side."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from searchscope.explorer.sides import PREFIX, split_sides
from searchscope.web.form import Form
from searchscope.web.frames import render_frame, requested_comparison
from searchscope.web.page_cache import cached_page
from searchscope.web.playback import add_playback
from searchscope.web.tools import Tool, mistake_page, page_wait
from solver import InputError
from solver.family import family_of, problem_class
from solver.text.messages import msg

routes = Blueprint("compare", __name__)
TOOL = Tool(2, "compare.page", msg("Compare"), presents=True)
add_playback(routes, "/<problem:kind>/compare", requested_comparison)


@routes.app_template_global()
def second_run(kind: str, form: Form | None) -> dict[str, str]:
    """The options of run B for a link to this page: those on screen, or else a likely rival."""
    if request.blueprint == routes.name:
        return {name: text for name, text in request.args.items() if name.startswith(PREFIX)}
    if contrast := form and form.search and form.search.contrast:
        return {PREFIX + name: text for name, text in contrast.options.items()}
    first = form["algorithm"].value if form else problem_class(kind).default_algorithm
    search, algorithms = form and form.search, family_of(kind).algorithms
    suited = (name for name, each in algorithms.items() if not search or each.suits(search.problem))
    others = (name for name in suited if name != first)
    return {f"{PREFIX}algorithm": next(others, "")}


@routes.get("/<problem:kind>/compare")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    first, second = split_sides(request.args)
    try:
        both = requested_comparison(kind, request.args, wait=page_wait())
    except InputError as error:
        form = Form(kind, first, None, error)
        return mistake_page(form, rival=Form(kind, second, None, error, form))
    form = Form(kind, first, both.sides[0].search, None)
    return render_template(
        "explorer.html",
        form=form,
        rival=Form(kind, second, both.sides[1].search, None, form),
        view=both.view,
        frame=Markup(render_frame(both)),
    )
