"""Protects against cross-site requests (CSRF) and script injection (XSS)."""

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
    else:  # Over plain HTTP, browsers send Sec-Fetch-Site only to localhost.
        foreign = "Origin" in headers and urlsplit(headers["Origin"]).netloc != request.host
    following_a_link = request.method == "GET" and headers.get("Sec-Fetch-Mode") == "navigate"
    if foreign and not following_a_link:
        abort(403)


def _secure(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A URL can hold a whole graph. Sending it as the Referer would double each request's size.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.vary.add("HX-Request")
    return response


def guard(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.after_request(_secure)
