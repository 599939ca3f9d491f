"""How work says how far it has got."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float, str], None]
"""Takes the share of the work that is done, from 0 to 1, and what is happening now."""
Advance: TypeAlias = Callable[[float], None]
"""Takes the share of one stage that is done."""


def unwatched(share: float, doing: str = "") -> None:
    """Stand in for either, where nobody is watching."""


def stage(progress: Progress, start: float, end: float, doing: str) -> Advance:
    """Begin the part of the work that lies between two shares of it."""
    progress(start, doing)
    return lambda share: progress(start + share * (end - start), doing)
