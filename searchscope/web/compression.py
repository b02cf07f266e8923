"""Compresses responses and streams with gzip, because a lecture hall shares one wireless network.

Its students all request the same few pages and frames, so the compressed bytes are cached.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from functools import partial

from flask import Response, request

from searchscope.runtime.render_cache import RenderCache
from searchscope.web.services import services

MIN_BYTES = 1000
LEVEL = 4
_GZIP = 16 + zlib.MAX_WBITS
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_LAST_BLOCK = b"\x03\0"


def _gzip(chunks: Iterable[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(LEVEL, wbits=_GZIP)
    yield from map(compressor.compress, chunks)
    yield compressor.flush()


def _deflate_after(previous: bytes, message: bytes) -> bytes:
    """Deflate a message with the previous one as its dictionary, since frames differ little."""
    compressor = zlib.compressobj(LEVEL, wbits=-zlib.MAX_WBITS, zdict=previous)
    return compressor.compress(message) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _gzip_messages(messages: Iterable[bytes], cache: RenderCache) -> Iterator[bytes]:
    """Build one gzip stream (RFC 1952) from cached blocks that other viewers' streams share."""
    yield _GZIP_HEADER
    previous, checksum, length = b"", 0, 0
    for message in messages:
        key = "deflated", hash(previous), hash(message)
        yield cache.get_or_render(key, partial(_deflate_after, previous, message))
        previous, checksum, length = message, zlib.crc32(message, checksum), length + len(message)
    yield _LAST_BLOCK + struct.pack("<II", checksum, length % 2**32)


def compress(response: Response) -> Response:
    is_text = any(word in (response.mimetype or "") for word in ("text/", "json", "xml"))
    if not is_text or response.direct_passthrough:
        return response
    response.vary.add("Accept-Encoding")
    if not request.accept_encodings["gzip"]:
        return response
    cache = services().render_cache
    if response.is_streamed:
        response.call_on_close(getattr(response.response, "close", lambda: None))
        chunks, live = response.iter_encoded(), response.mimetype == "text/event-stream"
        response.response = _gzip_messages(chunks, cache) if live else _gzip(chunks)
        response.headers.remove("Content-Length")
    elif len(data := response.get_data()) >= MIN_BYTES:
        work = partial(zlib.compress, data, LEVEL, _GZIP)
        response.data = cache.get_or_render(("gzipped", hash(data)), work)
    else:
        return response
    response.content_encoding = "gzip"
    return response
