"""Packs files for a browser's Python. `unpack` in static/site/worker/python.js reads them."""

import gzip
import json
from collections.abc import Mapping


def archive(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's path and size, then their contents, all gzipped.

    A browser undoes gzip natively, so Python spends none of the start-up on unpacking.
    """
    sizes = json.dumps([(path, len(data)) for path, data in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0)
