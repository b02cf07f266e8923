"""Keeps other sites' pages from using this server, and this server's pages from running input."""

from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'"
)


def _refuse_other_sites() -> None:
    """Another site may link to a page or frame it, and nothing more."""
    headers = request.headers
    if "Sec-Fetch-Site" in headers:
        foreign = headers["Sec-Fetch-Site"] not in ("same-origin", "none")
    else:  # Browsers leave that header out over plain HTTP, except to this computer.
        foreign = "Origin" in headers and urlsplit(headers["Origin"]).netloc != request.host
    following_a_link = request.method == "GET" and headers.get("Sec-Fetch-Mode") == "navigate"
    if foreign and not following_a_link:
        abort(403)


def _secure(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A link can hold a whole graph. Sent again as the referrer, it would double each request.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.vary.add("HX-Request")
    return response


def guard(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.after_request(_secure)
