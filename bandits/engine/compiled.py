"""How this package's kernels are compiled."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    # NumPy's error model spares each division a test for zero, and the reference counting that goes with it.
    return cast(Function, njit(cache=True, nogil=True, error_model="numpy")(function))
