"""Tunes the interpreter and the operating system for the service's processes."""

import ctypes
import gc
import os
import platform
import sys
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # These come from glibc's malloc.h.
_LARGE_BLOCK = 4 * 2**20
_OBJECTS_BETWEEN_COLLECTIONS = 5000  # A piece of a batch keeps more than the usual 700, and none is garbage.
_MOST_OPEN_FILES = 65_536


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def tune_for_serving() -> None:
    """Tunes the process. Call it once all is imported."""
    gc.freeze()  # A full collection would stall a request while it walked all that was imported.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(0.0005)  # A short request asks for the GIL dozens of times, and would wait 5 ms for each.
    give_memory_back()
    _allow_connections()


def give_memory_back() -> None:
    """Fixes malloc's limits.

    Otherwise, once glibc has seen a large block freed, it keeps blocks of that size for each thread.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK)


def _allow_connections() -> None:
    """Raises the limit on open files, since the usual 1,024 would be used up by clients that say nothing."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS has a lower limit than it says.
            wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(_MOST_OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
