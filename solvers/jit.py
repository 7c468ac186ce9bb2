"""Compiling kernels with numba.

numba's cache notices a change only in the kernel's own file, so a kernel calls only kernels beside it.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Fused arithmetic, but not numba's full fastmath, which would mishandle infinities.
OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": {"contract", "nsz", "arcp"}, "error_model": "numpy"}
ROOM_TO_CACHE = 20 * 2**20  # bytes: several times what all the kernels take


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compiled on first use, and cached on disk. Where numba cannot write, each process compiles for itself."""
    with suppress(RuntimeError):  # there is no folder that it may write in
        cached = numba.njit(cache=True, **OPTIONS)(function)
        if shutil.disk_usage(cached.stats.cache_path).free > ROOM_TO_CACHE:
            return cast(F, cached)
    return cast(F, numba.njit(**OPTIONS)(function))


def inlined[F: Callable[..., Any]](function: F) -> F:
    """A helper that is copied into each kernel that calls it, which saves the cost of passing arrays."""
    return cast(F, numba.njit(inline="always")(function))
