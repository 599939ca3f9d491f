"""Sums of money, in whatever currency her costs are."""

from collections.abc import Sequence

from decisionsite.core.wording import money_decimals


def decimals(costs: Sequence[float]) -> int:
    """Give two, or as many as very cheap items need.

    >>> decimals([1.5, 900]), decimals([0.004])
    (2, 5)
    """
    return money_decimals(max(costs))


def money_format(costs: Sequence[float]) -> str:
    return f",.{decimals(costs)}f"
