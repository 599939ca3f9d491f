"""How kernels are compiled: cached on disk, and free of the GIL so that threads can share the cores."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.extending import register_jitable

from decisionsite.core.progress import Progress

Function = TypeVar("Function", bound=Callable[..., Any])
COMPILING = "Preparing the solver: only once after installing, for up to a minute"


def kernel(function: Function, **settings: bool) -> Function:
    # NumPy's error model spares each division a test for zero, and the reference counting that goes with it.
    return cast(Function, njit(cache=True, nogil=True, error_model="numpy", **settings)(function))


def lean_kernel(function: Function) -> Function:
    """Compile a function that allocates no array. Counting references made the flow six times slower."""
    return kernel(function, _nrt=False)


def loose_kernel(function: Function) -> Function:
    """Compile a function whose sums may be reordered, which lets its loops work on several rows at once."""
    return kernel(function, fastmath=True)


def inlined(function: Function) -> Function:
    return cast(Function, njit(inline="always")(function))


def shared_with_kernels(function: Function) -> Function:
    """Let kernels call a function that Python also calls as it is."""
    return cast(Function, register_jitable(function))


@contextmanager
def announcing_compilation(progress: Progress) -> Iterator[Progress]:
    """Give a progress function that also says so while numba compiles."""
    announcer = _Announcer(progress)
    with event.install_listener("numba:compile", announcer):
        yield announcer.pass_on


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.share, self.doing = 0.0, ""
        self.compiling = 0

    def pass_on(self, share: float, doing: str) -> None:
        self.share, self.doing = share, doing
        self.progress(share, COMPILING if self.compiling else doing)

    def on_start(self, _: object) -> None:
        self.compiling += 1
        self.pass_on(self.share, self.doing)

    def on_end(self, _: object) -> None:
        self.compiling -= 1
        self.pass_on(self.share, self.doing)
