"""Limits on memory are lower in a browser, which may be a phone's."""

import sys


def limit(usual: int, *, in_a_browser: int) -> int:
    return in_a_browser if sys.platform == "emscripten" else usual
