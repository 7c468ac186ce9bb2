"""Compiling kernels with numba.

numba's cache notices a change only in the kernel's own file, so a kernel calls only kernels beside it.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Fused arithmetic, but not numba's full fastmath, which would mishandle infinities.
FAST_MATH = {"contract", "nsz", "arcp"}


def kernel(function: F) -> F:
    return cast(F, numba.njit(cache=True, nogil=True, fastmath=FAST_MATH, error_model="numpy")(function))


def inlined(function: F) -> F:
    """A helper that is copied into each kernel that calls it, which saves the cost of passing arrays."""
    return cast(F, numba.njit(inline="always")(function))
