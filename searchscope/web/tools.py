"""What the pages about one problem share: their menu, their form, and how mistakes are shown."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import search_options
from searchscope.web.form import Form
from searchscope.web.services import services
from solver import InputError
from solver.family import family_of, options_for, problem_class
from solver.options import Option, parse_options
from solver.text.messages import Message

NO_SEARCH = ("algorithm", "heuristic", "rules")


class Tool(NamedTuple):
    """An entry in the menu of a problem's pages."""

    position: int
    endpoint: str
    title: Message
    kinds: tuple[str, ...] | None = None
    """The problems that it serves, if not all."""
    options: Sequence[Option] = ()
    """The tool's own options, besides the problem's and the search's."""
    hides: tuple[str, ...] = ()
    """Which of `algorithm`, `heuristic` and `rules` it has no use for."""
    families: tuple[str, ...] | None = None
    """The families that it serves, if not all."""
    menu: Literal["views", "practise", "teach"] = "views"
    carries: Literal["search", "step", "view"] = "search"
    """What its link takes along: the search's options, the step too, or all that is on screen."""
    suits: Callable[[type], bool] | None = None
    """Tests a problem's class, for where a user's class may have taken a built-in one's kind."""
    presents: bool = False
    """Whether it has a layout for a projector, and so a Present button."""

    def serves(self, kind: str) -> bool:
        in_family = self.families is None or family_of(kind).name in self.families
        is_listed = self.kinds is None or kind in self.kinds
        return in_family and is_listed and (self.suits is None or self.suits(problem_class(kind)))


path_tool = partial(Tool, families=("paths",))
game_tool = partial(Tool, families=("games",))
constraint_tool = partial(Tool, families=("constraints",))


def in_place() -> bool:
    """Whether htmx is updating a page that is already open."""
    return "HX-Request" in request.headers


def page_wait() -> float:
    """How long a page waits for a worker. One that is already open shows progress instead."""
    return 0 if in_place() else 10


def mistake_page(form: Form, **context: Any) -> ResponseReturnValue:
    # While the form is being filled in, a mistake in it is not a failed request.
    return render_template("tool.html", form=form, **context), 200 if in_place() else 400


def tool_page(
    tool: Tool, kind: str, template: str, build: Callable[[Any, dict[str, Any]], Mapping[str, Any]]
) -> ResponseReturnValue:
    """Render a template that extends tool.html.

    `build` is given the search and the tool's own option values, and gives the template's values.
    """
    if not tool.serves(kind):
        abort(404)
    query, own = request.args.to_dict(), {option.name for option in tool.options}
    options = {name: text for name, text in search_options(query).items() if name not in own}
    try:
        declared = (*tool.options, *options_for(kind))
        values = parse_options(declared, search_options(query))
        search = services().runs.search(kind, options)[1]
        context = build(search, {o.name: values.get(o.name, o.default) for o in tool.options})
    except InputError as error:
        return mistake_page(Form(kind, query, None, error), hidden=tool.hides)
    form = Form(kind, query, search, None)
    return render_template(template, form=form, hidden=tool.hides, **context)
