"""How the arms compare, by the recommended policy's beliefs, and what each is expected to lose."""

import math
from typing import NamedTuple

import numpy as np

from bandits.engine.beliefs import JUMPED, Beliefs, Rate, evidence, usual_rate, with_evidence
from bandits.engine.compiled import kernel
from bandits.engine.world import NARROWEST_BAND
from decisionsite.core.arrays import Floats, Ints

POOLING = 0.65
"""How far the arms' rates are taken to resemble each other, given how alike they have looked."""
DEARER_IS_BETTER = 2.4
"""Before the evidence, the dearest arm is taken to beat the cheapest by this many standard deviations."""
CAUTION = 1.0
"""The benchmark is the arm with the highest rate less this many standard deviations."""


class Outlook(NamedTuple):
    """The arrays are in order of cost, and an arm is known by its rank in that order."""

    price: Floats
    """From 0 for the cheapest to 1 for the dearest."""
    mean: Floats
    variance: Floats
    usual: Floats
    leader: int
    runner_up: int
    kept: float
    """1 - alpha."""
    penalty: float
    """What a shortfall of 1 counts for, in price ranges."""


@kernel
def look_at(beliefs: Beliefs, cost: Floats, by_cost: Ints, alpha: float, quality_weight: float) -> Outlook:
    arms = len(cost)
    price, mean, variance, usual = np.empty(arms), np.empty(arms), np.empty(arms), np.empty(arms)
    cheapest, span = cost[by_cost[0]], cost[by_cost[-1]] - cost[by_cost[0]]
    for rank in range(arms):
        price[rank] = (cost[by_cost[rank]] - cheapest) / span if span else 0.0
        usual[rank], variance[rank] = usual_rate(beliefs, by_cost[rank])
    _pool(usual, variance, price)
    leader = runner_up = 0
    highest = second = -math.inf
    for rank in range(arms):
        arm = by_cost[rank]
        mean[rank] = beliefs.mean[JUMPED, arm] if beliefs.jumped[arm] else usual[rank]
        if beliefs.jumped[arm]:
            variance[rank] = beliefs.variance[JUMPED, arm]
        cautious = mean[rank] - CAUTION * math.sqrt(variance[rank])
        if cautious > highest:
            leader, runner_up, highest, second = rank, leader, cautious, highest
        elif cautious > second:
            runner_up, second = rank, cautious
    penalty = quality_weight / (max(alpha, NARROWEST_BAND) * mean[leader])
    return Outlook(price, mean, variance, usual, leader, runner_up, 1 - alpha, penalty)


@kernel
def _pool(mean: Floats, variance: Floats, price: Floats) -> None:
    """Pull each belief towards what the other arms and its price suggest (empirical Bayes)."""
    arms, centre, spread = len(mean), mean.mean(), 0.0
    cheaper = np.zeros(arms)
    for rank in range(arms):
        spread += ((mean[rank] - centre) ** 2 + variance[rank]) / arms
        cheaper[rank] = rank if rank == 0 or price[rank] > price[rank - 1] else cheaper[rank - 1]
    borrowed, middle = POOLING * centre * (1 - centre) / spread, cheaper.mean()
    for rank in range(arms):
        expected = centre + DEARER_IS_BETTER * math.sqrt(spread) * (cheaper[rank] - middle) / arms
        expected = min(max(expected, centre / 3), 1 - (1 - centre) / 3)
        own = evidence(Rate(mean[rank], variance[rank]))
        pooled = (own * mean[rank] + borrowed * expected) / (own + borrowed)
        mean[rank], variance[rank] = with_evidence(pooled, own + borrowed)


@kernel
def benchmark(outlook: Outlook, rank: int) -> Rate:
    """Give the floor that the best of the other arms sets for this one."""
    rival = outlook.runner_up if rank == outlook.leader else outlook.leader
    return Rate(outlook.kept * outlook.mean[rival], outlook.kept**2 * outlook.variance[rival])


@kernel
def expected_losses(outlook: Outlook) -> Floats:
    """Give each arm's expected score for one pull: its shortfall, and what a cheaper arm would save."""
    losses = np.empty(len(outlook.price))
    cheaper_will_do = price_paid = 0.0
    for rank in range(len(losses)):
        own, floor = Rate(outlook.mean[rank], outlook.variance[rank]), benchmark(outlook, rank)
        overpaid = cheaper_will_do * outlook.price[rank] - price_paid
        losses[rank] = outlook.penalty * expected_excess(floor, own) + overpaid
        is_target = (1 - cheaper_will_do) * chance_above(own, floor)
        cheaper_will_do += is_target
        price_paid += is_target * outlook.price[rank]
    return losses


@kernel
def chance_above(one: Rate, other: Rate) -> float:
    return 0.5 * math.erfc((other.mean - one.mean) / math.sqrt(2 * (one.variance + other.variance)))


@kernel
def expected_excess(one: Rate, other: Rate) -> float:
    """Give the mean of max(one - other, 0), taking both to be normal."""
    gap, variance = one.mean - other.mean, one.variance + other.variance
    density = math.sqrt(variance / (2 * math.pi)) * math.exp(-(gap**2) / (2 * variance))
    return max(gap * chance_above(one, other) + density, 0.0)
