"""Returns the memory of runs that were evicted from the cache to the operating system."""

import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def reclaim() -> None:
    # Jinja's macros keep runs alive in reference cycles. A run is a few large objects, so it does
    # not trigger a collection by itself.
    gc.collect()
    if _GLIBC:  # glibc keeps freed memory in per-thread arenas until it is trimmed.
        _GLIBC.malloc_trim(0)
