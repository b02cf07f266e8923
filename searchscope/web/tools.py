"""What the pages about one problem share: their menu, their form, and how mistakes are shown."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import search_options
from searchscope.web.form import Form
from searchscope.web.services import services, wait_for
from solver.algorithms import Algorithm
from solver.errors import InputError
from solver.options import Option, parse_options
from solver.path_search import SEARCH_OPTIONS, problem_class
from solver.text.messages import Message

Result = TypeVar("Result")

NO_SEARCH = ("algorithm", "heuristic", "rules")


@dataclass(frozen=True)
class Tool:
    """An entry in the menu of a problem's pages."""

    position: int
    endpoint: str
    title: Message
    kinds: tuple[str, ...] | None = None
    """The problems that have it, if not all."""
    options: Sequence[Option] = ()
    """Its own, beside the problem's and the search's."""
    hides: tuple[str, ...] = ()
    """Which of `algorithm`, `heuristic` and `rules` it has no use for."""
    follows_step: bool = False
    """Whether its link carries the step on screen."""

    @property
    def for_teaching(self) -> bool:
        """Whether it is listed under Teach, and not in the bar itself."""
        return self.position >= 10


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
    tool: Tool,
    kind: str,
    template: str,
    build: Callable[[Algorithm, dict[str, Any]], Mapping[str, Any]],
) -> ResponseReturnValue:
    """Render a template that extends tool.html.

    `build` is given the search and the tool's own option values, and gives the template's values.
    """
    if tool.kinds is not None and kind not in tool.kinds:
        abort(404)
    query, own = request.args.to_dict(), {option.name for option in tool.options}
    options = {name: text for name, text in search_options(query).items() if name not in own}
    try:
        declared = (*tool.options, *problem_class(kind).options, *SEARCH_OPTIONS)
        values = parse_options(declared, search_options(query))
        search = services().runs.search(kind, options)[1]
        context = build(search, {o.name: values.get(o.name, o.default) for o in tool.options})
    except InputError as error:
        return mistake_page(Form(kind, query, None, error), hidden=tool.hides)
    form = Form(kind, query, search, None)
    return render_template(template, form=form, hidden=tool.hides, **context)


def in_background(key: Hashable, work: Callable[[], Result], wait: float = 0) -> Result | None:
    """What `work` returns, from a worker or the cache, or None while it is being worked out.

    The work must pickle, and its result must say what it weighs in `nbytes`.
    A page that holds an element with `data-pending` asks again.
    """
    result: Result | None = services().jobs.start(key, work, lambda value: value).result(wait)
    return result


def awaited(key: Hashable, work: Callable[[], Result]) -> Result:
    """As `in_background`, waiting for as long as the visitor does."""
    return wait_for(lambda seconds: in_background(key, work, seconds))
