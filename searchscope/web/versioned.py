"""A file whose address changes when it does, so that a browser need fetch it only once."""

from flask import Response


def versioned(data: bytes, mimetype: str, *, is_current: bool) -> Response:
    # During an upgrade, one copy of the app may be asked for another's version.
    kept = "public, max-age=31536000, immutable" if is_current else "no-store"
    return Response(data, mimetype=mimetype, headers={"Cache-Control": kept})
