"""How the arms compare, by the recommended policy's beliefs, and what each is expected to lose."""

import math
from typing import NamedTuple

import numpy as np

from bandits.engine.beliefs import JUMPED, Beliefs, Rate, evidence, usual_rate, with_evidence
from bandits.engine.pooling import pool
from bandits.engine.world import NARROWEST_BAND
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel


class Outlook(NamedTuple):
    """The arrays are in order of cost, and an arm is known by its rank in that order."""

    price: Floats
    """From 0 for the cheapest to 1 for the dearest."""
    mean: Floats
    known: Floats
    """How many outcomes each belief is worth."""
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
    price, mean, known, usual = np.empty(arms), np.empty(arms), np.empty(arms), np.empty(arms)
    cheapest, span = cost[by_cost[0]], cost[by_cost[-1]] - cost[by_cost[0]]
    for rank in range(arms):
        price[rank] = (cost[by_cost[rank]] - cheapest) / span if span else 0.0
        rate = usual_rate(beliefs, by_cost[rank])
        usual[rank], known[rank] = rate.mean, evidence(rate)
    pool(usual, known, price)
    leader = runner_up = 0
    for rank in range(arms):
        arm, mean[rank] = by_cost[rank], usual[rank]
        if beliefs.jumped[arm]:
            rate = Rate(beliefs.mean[JUMPED, arm], beliefs.variance[JUMPED, arm])
            mean[rank], known[rank] = rate.mean, evidence(rate)
        if mean[rank] > mean[leader]:
            leader, runner_up = rank, leader
        elif mean[rank] > mean[runner_up] or runner_up == leader:
            runner_up = rank
    penalty = quality_weight / (max(alpha, NARROWEST_BAND) * mean[leader])
    return Outlook(price, mean, known, usual, leader, runner_up, 1 - alpha, penalty)


@kernel
def belief(outlook: Outlook, rank: int, more: int) -> Rate:
    """Give an arm's rate as it would be known after some more outcomes."""
    rate = with_evidence(outlook.mean[rank], outlook.known[rank] + more)
    # A normal curve is too sure after a few outcomes, and would drop an unlucky arm for good.
    return Rate(rate.mean, rate.variance + 1 / (outlook.known[rank] + more + 1) ** 2)


@kernel
def floor_under(outlook: Outlook, best: Rate) -> Rate:
    return Rate(outlook.kept * best.mean, outlook.kept**2 * best.variance)


@kernel
def floor_for(outlook: Outlook, rank: int) -> Rate:
    """Give the floor that the best of the other arms sets for this one."""
    rival = outlook.runner_up if rank == outlook.leader else outlook.leader
    return floor_under(outlook, belief(outlook, rival, 0))


@kernel
def expected_losses(outlook: Outlook) -> Floats:
    """Give each arm's expected score for one pull: its shortfall, and what a cheaper arm would save."""
    losses = np.empty(len(outlook.price))
    cheaper_will_do = price_paid = 0.0
    for rank in range(len(losses)):
        own, floor = belief(outlook, rank, 0), floor_for(outlook, rank)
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
