"""Compiling kernels with numba.

numba's cache notices a change only in the kernel's own file, so a kernel calls only kernels beside it.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])

# Fused arithmetic, but not numba's full fastmath, which would mishandle infinities.
FAST_MATH = {"contract", "nsz", "arcp"}


class _Cache(FunctionCache):  # type: ignore[misc]
    """What `cache=True` gives, but quicker to load, and a full disk does not stop a kernel that is already compiled."""

    def load_overload(self, signature: object, context: object) -> object:
        """numba would first import its whole compiler, and SciPy, for 0.4 s. Compiled code needs only its runtime."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)

    def save_overload(self, signature: object, compiled: object) -> None:
        try:
            super().save_overload(signature, compiled)
        except OSError:
            with suppress(OSError):
                self.flush()  # the index is written first, and would point to an older kernel's code


def kernel(function: F) -> F:
    compiled = numba.njit(nogil=True, fastmath=FAST_MATH, error_model="numpy")(function)
    with suppress(RuntimeError):  # numba can write to no folder, so each process compiles for itself
        compiled._cache = _Cache(function)
    return cast(F, compiled)


def inlined(function: F) -> F:
    """A helper that is copied into each kernel that calls it, which saves the cost of passing arrays."""
    return cast(F, numba.njit(inline="always")(function))
