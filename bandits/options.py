"""What can be set for an experiment, a sweep and a plan."""

from typing import Any, Literal

from bandits.engine.simulation import Policy
from decisionsite.core.options import Options, option

POLICIES: dict[str, str] = {
    "recommended": "Recommended",
    "ucb": "Optimistic (CS-UCB)",
    "thompson": "Thompson (CS-TS)",
    "thompson-gaussian": "Thompson, Gaussian",
    "thompson-discounted": "Thompson, forgetful",
    "explore-then-commit": "Test first (CS-ETC)",
    "pairwise-elimination": "Elimination (PE-CS)",
    "always-cheapest": "Always the cheapest",
    "always-best": "Always the best",
}
YARDSTICKS = ("always-cheapest", "always-best")
"""These learn nothing, and are there for scale."""

MAX_ROUNDS = 10**12


def _alpha() -> Any:
    return option(
        0.05,
        "Tolerance (alpha)",
        "How far below the best route a route may deliver and still be good enough. "
        "With 0.05 and a best route at 98%, anything from 93.1% will do.",
        ge=0,
        le=1,
    )


def _policies(default: list[str]) -> Any:
    return option(
        default,
        "Policies to compare",
        "A policy is a rule for choosing each message’s route from what has happened so far.",
        labels=POLICIES,
        advanced=True,
        min_length=1,
    )


def _quality_weight() -> Any:
    return option(
        1.0,
        "Weight of deliveries against money",
        "At 1, falling below the floor by the tolerance once more is as bad as paying for the dearest route "
        "where the cheapest would do. Raise it to make the recommended policy more careful.",
        advanced=True,
        ge=0.01,
        le=1000,
    )


class SimulateOptions(Options):
    alpha: float = _alpha()
    horizon: int = option(
        20_000, "Messages to send (horizon)", "Each message is one round.", ge=1, le=MAX_ROUNDS
    )
    batch: int = option(
        1,
        "Batch size",
        "How many messages go out before you hear which of them arrived.",
        ge=1,
        le=MAX_ROUNDS,
    )
    runs: int = option(
        100, "Runs", "How often the experiment is repeated, to see what luck can do.", ge=1, le=100_000
    )
    policy: list[Policy] = _policies(list(POLICIES))
    quality_weight: float = _quality_weight()


class _Swept(Options):
    over: Literal["alpha", "quality", "horizon"] = option(
        "alpha",
        "What to vary",
        labels={
            "alpha": "The tolerance, to help choose it",
            "quality": "One route’s delivery rate",
            "horizon": "The number of messages, up to the horizon",
        },
    )


class SweepOptions(SimulateOptions, _Swept):
    policy: list[Policy] = _policies(["recommended", "ucb", "thompson", "explore-then-commit"])
    arm: int | None = option(
        None,
        "Route whose rate varies",
        "1 for the first route in the file, 2 for the second, and so on. Leave empty for the cheapest.",
        advanced=True,
        ge=1,
    )
    lowest: float | None = option(
        None, "Lowest value to try", "Leave empty for a range that suits the routes.", advanced=True, ge=0
    )
    highest: float | None = option(None, "Highest value to try", advanced=True, ge=0)
    steps: int = option(11, "Values to try", advanced=True, ge=2, le=50)


class PlanOptions(Options):
    alpha: float = _alpha()
    batch: int | None = option(
        None,
        "Messages in the next batch",
        "Leave empty for a usual day’s traffic if the log holds counts, and otherwise 1,000.",
        ge=1,
        le=MAX_ROUNDS,
    )
    horizon: int | None = option(
        None,
        "Messages still to come after it (horizon)",
        "The more there are, the more a test is worth. Leave empty for as many as the log holds, "
        "and at least 30 batches.",
        advanced=True,
        ge=0,
        le=MAX_ROUNDS,
    )
    quality_weight: float = _quality_weight()
