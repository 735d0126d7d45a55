"""Defines array types and helpers, and the decorator that compiles inner loops."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Keys = NDArray[np.uint64]
Arrays = dict[str, NDArray[Any]]

Function = TypeVar("Function", bound=Callable[..., Any])

_SINGLES = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)


def as_array(data: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8)


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def in_single(values: Floats) -> Floats:
    """Widens half precision, through a table that is several times faster than `astype`."""
    return _SINGLES.take(values.view(np.uint16)) if values.dtype == np.float16 else values


def unit_rows(matrix: Floats) -> Floats:
    norms = np.linalg.norm(matrix, axis=1, keepdims=True)
    return np.where(norms > 1e-9, matrix / np.maximum(norms, 1e-9), 0).astype(np.float32)


def log_softmax(scores: Floats) -> Floats:
    """Turns each row of scores into logs of probabilities."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs


def compiled(function: Function) -> Function:
    """Compiles a function once and caches it on disk. It releases the GIL, so that threads run side by side."""
    # These flags let sums and maxima be vectorized. They promise finite values: see `chain.IMPOSSIBLE`.
    flags = {"reassoc", "contract", "nsz", "nnan", "ninf"}
    function.__qualname__ += f"_{_edition(function)}"  # The cache's files are named by this.
    loop = numba.njit(nogil=True, fastmath=flags, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # No folder can be written, so each process compiles for itself.
        loop.enable_caching()
    return cast(Function, loop)


def _edition(function: Callable[..., Any]) -> str:
    """Digests the function's file, and the editions of the compiled functions that it can call.

    After an update, numba would keep callees from other files as they were, and crash on a class that has been renamed.
    """
    callees = [each.__qualname__ for each in function.__globals__.values() if numba.extending.is_jitted(each)]
    return digest_of(Path(function.__code__.co_filename).read_bytes() + " ".join(callees).encode())[:8]
