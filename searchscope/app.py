"""The app factory."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from flask import Flask
from werkzeug.routing import BaseConverter, ValidationError

from searchscope import assets, templating
from searchscope.explorer import view
from searchscope.web.compression import compress
from searchscope.web.guard import guard
from searchscope.web.page_cache import cached_part
from searchscope.web.preferences import follow_preferences
from searchscope.web.services import DEFAULTS, Services
from solver.family import FAMILIES, Family, all_problems
from solver.registry import modules_of


class _AnyProblem(BaseConverter):
    def to_python(self, value: str) -> str:
        if value not in all_problems():
            raise ValidationError
        return value


def _converter(family: Family) -> type[BaseConverter]:
    """It matches by a pattern, so that two families can each have a route such as /KIND/play."""

    class ProblemOfFamily(BaseConverter):
        regex = f"(?:{'|'.join(map(re.escape, family.problems)) or '(?!)'})"
        part_isolating, weight = True, 50

    return ProblemOfFamily


def _server_services(config: Mapping[str, Any]) -> Services:
    # Imported here, because a browser's Python has no processes.
    from searchscope.web.server.services import ServerServices

    return ServerServices(config)


def create_app(
    config: Mapping[str, Any] | None = None,
    services: Callable[[Mapping[str, Any]], Services] = _server_services,
) -> Flask:
    """Settings come from `config`, then from SEARCHSCOPE_* in the environment."""
    app = Flask(__name__, template_folder=assets.ROOT / "templates", static_folder=assets.STATIC)
    app.jinja_options = {"cache_size": -1}  # Streams would queue for a bounded cache's lock.
    app.config.from_mapping(DEFAULTS)
    app.config.from_prefixed_env("SEARCHSCOPE")
    app.config.from_mapping(config)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["searchscope"] = services(app.config)
    app.url_map.converters["problem"] = _AnyProblem
    for family in FAMILIES:  # A route for one family has a path such as /<paths:kind>.
        app.url_map.converters[family.name] = _converter(family)
    app.after_request(compress)
    guard(app)
    follow_preferences(app)
    templating.configure(app.jinja_env)
    modules = [each for each in modules_of("searchscope.web.routes") if hasattr(each, "routes")]
    tools = [module.TOOL for module in modules if hasattr(module, "TOOL")]
    app.jinja_env.globals.update(
        cached_part=cached_part,
        all_problems=all_problems,
        FAMILIES=FAMILIES,
        SPEEDS=view.SPEEDS,
        TOOLS=sorted(tools, key=lambda tool: tool.position),
    )
    for module in modules:
        app.register_blueprint(module.routes)
    return app
