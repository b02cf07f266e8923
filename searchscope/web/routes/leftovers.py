"""Drops an option that was chosen for the last problem, and does not fit the one just typed."""

from collections.abc import Mapping
from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from werkzeug import Response

from searchscope.explorer.sides import PREFIX, UNSET, split_sides
from searchscope.web.services import services
from solver import InputError
from solver.family import problem_class

routes = Blueprint("leftovers", __name__)

CHANGED = "Searchscope-Changed"
"""The header in which an open page names the fields that its visitor has just changed."""


@routes.before_app_request
def drop_leftovers() -> Response | None:
    """Drops one option. The page follows the redirect, so this runs again for the next."""
    kind, changed = (request.view_args or {}).get("kind"), request.headers.get(CHANGED, "").split()
    if not (kind and changed):
        return None
    query, must_fit = request.args.to_dict(), problem_class(kind).must_fit
    first, second = split_sides(query)
    for prefix, side in (("", first), (PREFIX, second)):
        causes = {name.removeprefix(prefix) for name in changed}
        droppable = {name for cause in causes for name in must_fit.get(cause, ())} - causes
        droppable &= side.keys()
        if droppable and (culprit := _at_fault(kind, side)) in droppable:
            if query.pop(prefix + culprit, None) is None:  # The second run inherited it.
                query[prefix + culprit] = UNSET
            return redirect(f"{request.script_root}{request.path}?{urlencode(query)}")
    return None


def _at_fault(kind: str, query: Mapping[str, str]) -> str:
    own = {option.name for option in problem_class(kind).options}
    try:
        services().runs.problem(kind, {name: query[name] for name in own & query.keys()})
    except InputError as error:
        return error.option
    return ""
