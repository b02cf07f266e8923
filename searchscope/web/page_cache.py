"""A class asks for the same few pages, so each is kept. A page is a function of its URL."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from searchscope.web.preferences import theme
from searchscope.web.services import services
from searchscope.web.tools import in_place
from solver.text.messages import language

View = Callable[..., ResponseReturnValue]


def cached_page(view: View) -> View:
    """Cache a view's HTML, unless it is an error or shows work in progress."""

    @wraps(view)
    def answer(**values: Any) -> ResponseReturnValue:
        render_cache = services().render_cache
        key = request.script_root, request.full_path, language(), theme(), in_place()
        if (html := render_cache.get(key)) is not None:
            return str(html)
        fresh = view(**values)
        if isinstance(fresh, str) and "data-pending" not in fresh:
            render_cache.keep(key, fresh)
        return fresh

    return answer


def cached_part(*key: Hashable, caller: Callable[[], str]) -> Markup:
    """For `{% call cached_part(…) %}` around a part that many pages share.

    The key must settle all that is drawn. If it holds None, the part is drawn afresh.
    """
    if None in key:
        return Markup(caller())
    place = request.script_root, request.endpoint, language()
    return Markup(services().render_cache.get_or_render((*place, *key), caller))
