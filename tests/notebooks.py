"""What `searchscope.show` sends to a notebook, without starting one."""

import base64
import gzip
import html
import re
import sys
from types import SimpleNamespace

import pytest

import searchscope


def shown(*runs, **options):
    """Each output, by MIME type."""
    outputs = []
    ipython = SimpleNamespace(
        get_ipython=lambda: SimpleNamespace(kernel=object()),
        display=SimpleNamespace(display=lambda data, raw: outputs.append(data)),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "IPython", ipython)
        assert searchscope.show(*runs, **options) is None
    return outputs


def player_in(output):
    [packed] = re.findall(r'data-packed="(.*?)"', html.unescape(output["text/html"]))
    return gzip.decompress(base64.b64decode(packed)).decode()
