"""The script, the stylesheet and the typeface, which a browser need fetch only once."""

from functools import cache

from flask import Blueprint, Response, abort, url_for

from searchscope.assets import build_assets
from searchscope.web.site import SCRIPT_ROOT

routes = Blueprint("assets", __name__)

_built = cache(build_assets)


@routes.app_template_global()
def asset_url(name: str) -> str:
    address = url_for("assets.asset", version=_built()[0], filename=name)
    return address.removeprefix(f"{SCRIPT_ROOT}/")  # A published site has the assets as files.


@routes.get("/static/v/<version>/<path:filename>")
def asset(version: str, filename: str) -> Response:
    current, assets = _built()
    data, mimetype = assets.get(filename) or abort(404)
    # During an upgrade, one copy of the app may be asked for another's version.
    kept = "public, max-age=31536000, immutable" if version == current else "no-store"
    return Response(data, mimetype=mimetype, headers={"Cache-Control": kept})
