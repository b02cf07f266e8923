"""Packs files for a browser's Python. `unpack` in static/site/worker/python.js reads them."""

import gzip
import json
from collections.abc import Mapping

QUICK = 4
"""The level of gzip for a part that someone is waiting for."""


def archive(files: Mapping[str, bytes], level: int = 9) -> bytes:
    """A line of JSON with each file's path and size, then their contents, all gzipped.

    A browser undoes gzip natively, so Python spends none of the start-up on unpacking.
    """
    sizes = json.dumps([(path, len(data)) for path, data in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), level, mtime=0)
