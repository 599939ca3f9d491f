"""What the recommended policy believes about each arm, and how outcomes change that.

An arm is either at its usual rate, which may drift, or has jumped to another, as in an outage. Each
belief is a Beta distribution, kept as its mean and variance. Time is counted in horizons.
"""

import math
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints
from decisionsite.core.compiled import kernel

DRIFTS = (0.0, 0.018, 0.08, 0.4)
"""The paces of drift that are weighed against each other: variance gained in a horizon, over p(1 - p)."""
DRIFT_CHANCE = 0.04
"""The prior chance of each pace other than none."""
JUMPS = 0.15
"""How often an arm is expected to jump in a horizon."""
RETURNS = 4.0
"""A jump is expected to last a quarter of the horizon."""
PRIOR_COUNT = 0.25
"""The prior is this much of a delivery and of a failure. Neither count fades below it."""
LEAST_CHANCE = 1e-6
"""Nothing is ever ruled out, so that evidence can always turn a belief."""

NOT_QUITE_ZERO = 1e-300
JUMPED = len(DRIFTS)


class Rate(NamedTuple):
    mean: float
    variance: float


class Beliefs(NamedTuple):
    mean: Floats
    """A row for the usual rate under each pace of drift, then row ``JUMPED``; a column an arm."""
    variance: Floats
    drift_chance: Floats
    jump_chance: Floats
    jumped: Bools
    """Whether a jump was the likelier story when the arm was last tried."""
    horizon: float


@kernel
def no_beliefs(arms: int, horizon: float) -> Beliefs:
    mean, variance = (
        np.full((JUMPED + 1, arms), 0.5),
        np.full((JUMPED + 1, arms), 0.25 / (1 + 2 * PRIOR_COUNT)),
    )
    drift_chance = np.full(JUMPED, DRIFT_CHANCE)
    drift_chance[0] = 1 - DRIFT_CHANCE * (JUMPED - 1)
    return Beliefs(mean, variance, drift_chance, np.zeros(arms), np.zeros(arms, dtype=np.bool_), horizon)


@kernel
def usual_rate(beliefs: Beliefs, arm: int) -> Rate:
    mean = variance = 0.0
    for pace in range(JUMPED):
        mean += beliefs.drift_chance[pace] * beliefs.mean[pace, arm]
    for pace in range(JUMPED):
        spread = beliefs.variance[pace, arm] + (beliefs.mean[pace, arm] - mean) ** 2
        variance += beliefs.drift_chance[pace] * spread
    return Rate(mean, variance)


@kernel
def evidence(rate: Rate) -> float:
    """Give the number of outcomes that a belief is worth."""
    return max(rate.mean * (1 - rate.mean) / rate.variance - 1, 2 * PRIOR_COUNT)


@kernel
def with_evidence(mean: float, outcomes: float) -> Rate:
    return Rate(mean, mean * (1 - mean) / (outcomes + 1))


@kernel
def observe(beliefs: Beliefs, sent: Ints, delivered: Ints) -> None:
    """Let the time of a batch pass, then learn from its outcomes."""
    elapsed = sent.sum() / beliefs.horizon
    for arm in range(len(sent)):
        _age(beliefs, arm, elapsed)
        if sent[arm]:
            _learn(beliefs, arm, delivered[arm], sent[arm] - delivered[arm])


@kernel
def _age(beliefs: Beliefs, arm: int, elapsed: float) -> None:
    usual = usual_rate(beliefs, arm).mean
    for pace in range(JUMPED):
        beliefs.variance[pace, arm] += DRIFTS[pace] * elapsed * usual * (1 - usual)
    lasting = beliefs.jump_chance[arm] * math.exp(-RETURNS * elapsed)
    fresh = (1 - beliefs.jump_chance[arm]) * -math.expm1(-JUMPS * elapsed)
    beliefs.jump_chance[arm] = lasting + fresh
    if fresh > 0:
        # A fresh jump is expected to land anywhere below the usual rate, though outcomes can show a rise.
        _move_towards(beliefs, JUMPED, arm, Rate(usual / 2, usual**2 / 12), fresh / (lasting + fresh))


@kernel
def _learn(beliefs: Beliefs, arm: int, delivered: int, failed: int) -> None:
    """Apply Bayes' rule: to each story's rate, to the chance of a jump, and to the pace of drift."""
    fits, best_fit = np.empty(JUMPED + 1), -math.inf
    for story in range(JUMPED + 1):
        ups, downs = _counts(beliefs, story, arm)
        fits[story] = _log_beta(ups + delivered, downs + failed) - _log_beta(ups, downs)
        best_fit = max(best_fit, fits[story])
    if_jumped = beliefs.jump_chance[arm] * math.exp(fits[JUMPED] - best_fit) + NOT_QUITE_ZERO
    total = 0.0
    for story in range(JUMPED + 1):
        ups, downs = _counts(beliefs, story, arm)
        outcomes = ups + downs + delivered + failed
        applies = 1.0
        if story != JUMPED:
            if_usual = (1 - beliefs.jump_chance[arm]) * math.exp(fits[story] - best_fit)
            applies = if_usual / (if_usual + if_jumped)
            beliefs.drift_chance[story] = max(beliefs.drift_chance[story], LEAST_CHANCE) * (
                if_usual + if_jumped
            )
            total += beliefs.drift_chance[story]
        _move_towards(beliefs, story, arm, with_evidence((ups + delivered) / outcomes, outcomes), applies)
    for pace in range(JUMPED):
        beliefs.drift_chance[pace] /= total
    beliefs.jump_chance[arm] = min(if_jumped / total, 1 - LEAST_CHANCE)
    beliefs.jumped[arm] = beliefs.jump_chance[arm] > 0.5


@kernel
def _counts(beliefs: Beliefs, story: int, arm: int) -> tuple[float, float]:
    mean = beliefs.mean[story, arm]
    outcomes = evidence(Rate(mean, beliefs.variance[story, arm]))
    return max(mean * outcomes, PRIOR_COUNT), max((1 - mean) * outcomes, PRIOR_COUNT)


@kernel
def _move_towards(beliefs: Beliefs, story: int, arm: int, other: Rate, chance: float) -> None:
    """Mix in another belief that holds with some chance, keeping the mixture's mean and variance."""
    gap = other.mean - beliefs.mean[story, arm]
    beliefs.mean[story, arm] += chance * gap
    own = beliefs.variance[story, arm] + chance * gap**2
    beliefs.variance[story, arm] = (1 - chance) * own + chance * other.variance


@kernel
def _log_beta(ups: float, downs: float) -> float:
    return math.lgamma(ups) + math.lgamma(downs) - math.lgamma(ups + downs)
