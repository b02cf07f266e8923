"""A link to the page on screen, as text and as a QR code."""

from urllib.parse import urlsplit

import segno
from flask import Blueprint, current_app, render_template, request

from searchscope.web.guard import LOOPBACK_NAMES
from solver.options import Text
from solver.text.messages import msg

routes = Blueprint("share", __name__)

MAX_IN_A_CODE = 1200
"""The longest link, in bytes, whose QR code can be read from across a room."""
PAGE = Text("page", msg("Link"), msg("The address of the page to share."), longest=1_000_000)


@routes.post("/share")
def share() -> str:
    local = urlsplit(request.host_url).hostname in [name.strip("[]") for name in LOOPBACK_NAMES]
    outside = current_app.config["SHARE_ADDRESS"] if local else request.host_url
    link = (outside or request.host_url) + PAGE.parse(request.form.get("page", "")).lstrip("/")
    code = None
    if outside and len(link.encode()) <= MAX_IN_A_CODE:
        code = segno.make_qr(link).png_data_uri(scale=1)
    return render_template("share.html", link=link, code=code, reachable=bool(outside))
