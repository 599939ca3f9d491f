"""How the engine's kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that allocates no array. Counting references made the flow six times slower."""
    return cast(Function, njit(cache=True, nogil=True, _nrt=False)(function))


def allocating_kernel(function: Function) -> Function:
    return cast(Function, njit(cache=True, nogil=True)(function))


def inlined(function: Function) -> Function:
    return cast(Function, njit(inline="always")(function))
