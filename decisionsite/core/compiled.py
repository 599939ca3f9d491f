"""How kernels are compiled: cached on disk, and free of the GIL so that threads can share the cores."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, **settings: bool) -> Function:
    # NumPy's error model spares each division a test for zero, and the reference counting that goes with it.
    return cast(Function, njit(cache=True, nogil=True, error_model="numpy", **settings)(function))


def lean_kernel(function: Function) -> Function:
    """Compile a function that allocates no array. Counting references made the flow six times slower."""
    return kernel(function, _nrt=False)


def inlined(function: Function) -> Function:
    return cast(Function, njit(inline="always")(function))
