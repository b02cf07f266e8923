"""Gives the memory of runs that have left the cache back to the system."""

import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def reclaim() -> None:
    # Jinja's macros hold what they drew in cycles, and a run is too few objects to prompt this.
    gc.collect()
    if _GLIBC:  # It would keep each thread's freed memory for that thread alone.
        _GLIBC.malloc_trim(0)
