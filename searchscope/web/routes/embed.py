"""Lets every page take `embed=on`, and keeps it across redirects."""

from flask import Blueprint, Response, request

from searchscope.explorer.view import EMBED
from searchscope.web import embedding
from solver.options import parse_options

routes = Blueprint("embed", __name__)
routes.add_app_template_global(embedding.embedded)
routes.add_app_template_global(embedding.full_page_address)
routes.add_app_template_global(embedding.in_this_language_and_theme)


@routes.before_app_request
def refuse_a_bad_value() -> None:
    parse_options([EMBED], {EMBED.name: request.args.get(EMBED.name)})


@routes.after_app_request
def stay_embedded(response: Response) -> Response:
    if embedding.embedded() and response.location:
        response.location = embedding.still_embedded(response.location)
    return response
