"""The script, the stylesheet and the typeface, which a browser need fetch only once."""

from functools import cache

from flask import Blueprint, Response, abort, current_app, url_for

from searchscope.assets import build_assets
from searchscope.web.site import SCRIPT_ROOT
from searchscope.web.versioned import versioned

routes = Blueprint("assets", __name__)

_built = cache(build_assets)


@routes.app_template_global()
def asset_url(name: str) -> str:
    site = current_app.config["SITE"]
    version = (site and site.version) or _built()[0]
    address = url_for("assets.asset", version=version, filename=name)
    return address.removeprefix(f"{SCRIPT_ROOT}/")  # A published site has the assets as files.


@routes.get("/static/v/<version>/<path:filename>")
def asset(version: str, filename: str) -> Response:
    current, assets = _built()
    data, mimetype = assets.get(filename) or abort(404)
    return versioned(data, mimetype, is_current=version == current)
