"""Sums of money, in whatever currency her costs are."""

import math
from collections.abc import Sequence


def decimals(costs: Sequence[float]) -> int:
    """Give two, or as many as very cheap items need.

    >>> decimals([1.5, 900]), decimals([0.004])
    (2, 5)
    """
    return max(2, 2 - math.floor(math.log10(max(costs) or 1)))


def money_format(costs: Sequence[float]) -> str:
    return f",.{decimals(costs)}f"
