"""Money and rates in words, and the pieces of charts that the reports share."""

import math
from collections.abc import Sequence
from typing import Any

from bandits.options import POLICIES, YARDSTICKS
from bandits.result import Performance, Totals
from decisionsite.core import charts
from decisionsite.core.report import Spec
from decisionsite.core.wording import counted, money_decimals

MESSAGES = "Messages sent"
HER_WORDS = {"arm": "route", "alpha": "tolerance", "quality": "delivery rate"}
MOST_LINES = 8
"""More routes than this cannot be told apart by colour."""

_COLOUR_OF = dict(zip(POLICIES, charts.PALETTE, strict=False))


def money(amount: float) -> str:
    """
    >>> [money(amount) for amount in (12345.6, 19, 4.567, 0.00144, 0)]
    ['12,346', '19.00', '4.57', '0.00144', '0.00']
    """
    return format(amount, money_format([amount]))


def money_format(amounts: Sequence[float]) -> str:
    """Give enough decimals for three digits of the largest amount."""
    largest = max(map(abs, amounts), default=0)
    return ",.0f" if largest >= 100 else f",.{money_decimals(largest)}f"


def rate_format(highest: float) -> str:
    return ".2%" if highest < 0.1 else ".1%"


def rate(value: float) -> str:
    return format(value, rate_format(value or 1))


def deliveries(number: float) -> str:
    return counted(round(number), "delivery", "deliveries")


def saving(cost: float, best: Performance) -> float | None:
    """Give the share of the best route's cost that is saved, unless that route is free."""
    return round(1 - cost / best.cost, 9) if best.cost else None


def saving_in_words(cost: float, best: Performance, against: str = "always using the best route") -> str:
    """
    >>> best = Performance(cost=10, quality=1)
    >>> [saving_in_words(cost, best, "it") for cost in (5.9, 10, 11)]
    ['saves 41% against it', 'costs the same as it', 'costs 10% more than it']
    """
    share = saving(cost, best)
    if share is None and cost:
        return f"costs {money(cost)} a message more than {against}"
    if not share or abs(share) < 0.005:
        return f"costs {'about ' if share else ''}the same as {against}"
    return f"saves {share:.0%} against {against}" if share > 0 else f"costs {-share:.0%} more than {against}"


def learners(totals: Sequence[Totals]) -> list[Totals]:
    """Leave out the yardsticks, unless there is nothing else."""
    return [each for each in totals if each.policy not in YARDSTICKS] or list(totals)


def leading(totals: Sequence[Totals]) -> Totals:
    """Give the policy that a report speaks of first: ours if it ran, or else the best."""
    return min(learners(totals), key=lambda each: (each.policy != "recommended", each.score))


def subject(policy: str) -> str:
    return "The recommended policy" if policy == "recommended" else f"“{POLICIES[policy]}”"


def policy_colours(policies: Sequence[str]) -> Spec:
    """Give each policy the same colour in every chart."""
    return charts.colours(
        "Policy", [POLICIES[key] for key in policies], [_COLOUR_OF[key] for key in policies]
    )


def rate_axis(field: str, **more: Any) -> Spec:
    return charts.amount(field, ".2~%", **{"scale": {"zero": False}, **more})


def log_axis(field: str, values: Sequence[float]) -> Spec:
    """Mark only round values: Vega's own choice draws a thicket of lines."""
    lowest, highest = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)))
    steps = (1, 3) if highest - lowest < 5 else (1,)
    ticks = [step * 10.0**power for power in range(lowest, highest + 1) for step in steps]
    axis = {"values": ticks, "labelExpr": "format(datum.value, ',.6~r')"}
    return charts.amount(field, axis=axis, scale={"type": "log", "nice": False, "padding": 12})


def message_axis(last: float) -> Spec:
    return charts.amount(MESSAGES, ",.0f", scale={"domain": [0, last], "nice": False})
