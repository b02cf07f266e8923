"""A link to the page on screen: as text, as a QR code, and as a frame for a course page."""

from urllib.parse import parse_qsl, urlsplit

import segno
from flask import Blueprint, current_app, render_template, request

from searchscope.explorer.sides import PREFIX
from searchscope.web.guard import LOOPBACK_NAMES
from searchscope.web.site import Site
from solver.formats.files import STORED
from solver.options import Text
from solver.text.messages import msg

routes = Blueprint("share", __name__)

MAX_IN_A_CODE = 1200
"""The longest link, in bytes, whose QR code can be read from across a room."""
PAGE = Text("page", msg("Link"), msg("The address of the page to share."), longest=1_000_000)


def _needs_an_upload_from_this_browser(page: str, site: Site) -> bool:
    options = parse_qsl(page.partition("?")[2])
    keys = [key for name, key in options if name.removeprefix(PREFIX) == STORED.name]
    return any(f"{key}.json" not in site.uploads for key in keys)


@routes.post("/share")
def share() -> str:
    site, page = current_app.config["SITE"], PAGE.parse(request.form.get("page", "")).lstrip("/")
    home = site.address if site else request.host_url
    local = urlsplit(home).hostname in [name.strip("[]") for name in LOOPBACK_NAMES]
    outside = current_app.config["SHARE_ADDRESS"] if local else home
    link = (outside or home) + page
    stays = bool(site) and _needs_an_upload_from_this_browser(page, site)
    code = None
    if outside and not stays and len(link.encode()) <= MAX_IN_A_CODE:
        code = segno.make_qr(link).png_data_uri(scale=1)
    embedded = link + ("&" if "?" in page else "?") + "embed=on"
    values = {"link": link, "embedded": embedded, "code": code, "stays": stays}
    return render_template("share.html", reachable=bool(outside), **values)
