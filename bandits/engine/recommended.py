"""The recommended policy: send a batch to the best bet, less any tests that are worth their cost.

It is a heuristic, without a proof. Its constants were tuned for the score on seeds that the benchmarks
do not use.
"""

import math

import numpy as np
from numpy.random import Generator

from bandits.engine.beliefs import (
    RETURNS,
    Beliefs,
    Rate,
    evidence,
    expected_drift,
    no_beliefs,
    observe,
    with_evidence,
)
from bandits.engine.compiled import kernel
from bandits.engine.outlook import Outlook, benchmark, chance_above, expected_excess, expected_losses, look_at
from bandits.engine.world import World
from decisionsite.core.arrays import Floats, Ints

EAGERNESS = 0.28
"""The share of what is at stake that doubling an arm's evidence is taken to win."""
LEAST_TEST_COST = 0.012
"""Added to what a test loses against the best bet, so that a near tie does not make tests look free."""
PORTION = 0.1
"""Tests are dealt out in portions of this share of the arm's evidence."""
STRETCH_GROWTH, FEWEST_STRETCHES = 30, 400
"""Small batches share one split for a stretch of at most 1/30 of the past and 1/400 of the horizon."""
SURPRISE = 1.2
"""A stretch ends early when an arm's deliveries stray by this many standard deviations."""


def next_split(
    beliefs: Beliefs, cost: Floats, alpha: float, quality_weight: float, size: int, ahead: int
) -> tuple[Ints, int]:
    """Give each arm's messages in the next batch, and the best bet, with ``ahead`` more to come after it."""
    by_cost = np.argsort(cost, kind="stable")
    outlook = look_at(beliefs, np.array(cost), by_cost, float(alpha), float(quality_weight))
    by_rank, bet = split(beliefs, outlook, by_cost, size, ahead)
    return by_rank[np.argsort(by_cost)], int(by_cost[bet])


@kernel
def split(beliefs: Beliefs, outlook: Outlook, by_cost: Ints, size: int, ahead: int) -> tuple[Ints, int]:
    """Deal out tests, the most worthwhile first, and give the rest to the best bet. Arms are by rank."""
    losses = expected_losses(outlook)
    bet = int(np.argmin(losses))
    messages, worth = np.zeros(len(losses), dtype=np.int64), np.zeros(len(losses))
    stale, left = range(len(losses)), size
    while left:
        for each in stale:
            if each != bet:
                gain = _gain(beliefs, outlook, by_cost[each], each, bet, messages[each], size, ahead)
                worth[each] = gain / (losses[each] - losses[bet] + LEAST_TEST_COST)
        rank = int(np.argmax(worth))
        if not worth[rank] > 1:
            break
        known = (
            0.0
            if beliefs.jumped[by_cost[rank]]
            else evidence(Rate(outlook.mean[rank], outlook.variance[rank]))
        )
        portion = min(left, 1 + int(PORTION * (known + messages[rank])))
        messages[rank] += portion
        stale, left = range(rank, rank + 1), left - portion
    messages[bet] += left
    return messages, bet


@kernel
def _gain(
    beliefs: Beliefs, outlook: Outlook, arm: int, rank: int, bet: int, dealt: int, size: int, ahead: int
) -> float:
    """Give what one more test of an arm could save, after those it has been dealt already."""
    mean = outlook.mean[rank]
    known = evidence(Rate(mean, outlook.variance[rank]))
    # Drift makes knowledge stale: it lasts until as much doubt again has built up.
    lasts = min(ahead, size + 1 / (known * expected_drift(beliefs)))
    own = with_evidence(mean, known + dealt)
    gain = EAGERNESS * lasts * _stake(outlook, rank, bet, own, own.variance) / (known + dealt)
    if beliefs.jumped[arm]:
        usual, back = outlook.usual[rank], 1 - beliefs.jump_chance[arm]
        lasts = min(ahead, size + back * beliefs.horizon / RETURNS)
        tests_to_tell = 1 + mean * (1 - mean) / ((usual - mean) ** 2 + 1e-12)
        stake = _stake(outlook, rank, bet, Rate(usual, 0.0), 1.0)
        gain = max(gain, back * lasts * stake / (tests_to_tell + dealt**2))
    return gain


@kernel
def _stake(outlook: Outlook, rank: int, bet: int, own: Rate, doubt: float) -> float:
    """Give what the best bet is expected to lose a round on account of this arm.

    The arm may be cheaper and good enough, or so good that the bet is below the floor. Either counts
    only as far as the ``doubt`` about this arm, rather than about the other, leaves the question open.
    """
    chosen = Rate(outlook.mean[bet], outlook.variance[bet])
    raised = Rate(outlook.kept * own.mean, outlook.kept**2 * own.variance)
    # The normal curve reaches above a rate of 1, where no arm can be.
    impossible = expected_excess(raised, Rate(max(outlook.kept, chosen.mean), chosen.variance))
    shortfall = outlook.penalty * max(expected_excess(raised, chosen) - impossible, 0.0)
    stake = shortfall * _share(outlook.kept**2 * doubt, chosen.variance)
    if rank < bet:
        floor = benchmark(outlook, rank)
        saving = outlook.price[bet] - outlook.price[rank]
        stake += saving * chance_above(own, floor) * _share(doubt, floor.variance)
    return stake


@kernel
def _share(doubt: float, other_doubt: float) -> float:
    return float((doubt / (doubt + other_doubt + 1e-300)) ** 1.5)


@kernel
def play_recommended(world: World, random: Generator, runs: Ints) -> None:
    for run in range(len(runs)):
        _play_once(world, random, runs[run])


@kernel
def _play_once(world: World, random: Generator, pulls: Ints) -> None:
    horizon, arms = world.edges[-1], pulls.shape[1]
    beliefs = no_beliefs(arms, float(horizon))
    now = period = 0
    while now < horizon:
        while now >= world.edges[period + 1]:
            period += 1
        stretch = min(now // STRETCH_GROWTH, horizon // FEWEST_STRETCHES)
        size = min(max(stretch // world.batch, 1) * world.batch, horizon - now)
        by_cost = world.by_cost[period]
        outlook = look_at(beliefs, world.cost[period], by_cost, world.alpha, world.quality_weight)
        messages, bet = split(beliefs, outlook, by_cost, size, horizon - now - size)
        sent, delivered = _send(world, random, pulls, now, period, messages, bet, outlook.mean)
        observe(beliefs, sent, delivered)
        now += sent.sum()


@kernel
def _send(
    world: World,
    random: Generator,
    pulls: Ints,
    now: int,
    period: int,
    messages: Ints,
    bet: int,
    expected: Floats,
) -> tuple[Ints, Ints]:
    """Send a split, tests first, and stop at the end of a batch that brings a surprise."""
    arms, by_cost = len(messages), world.by_cost[period]
    sent, delivered = np.zeros(arms, dtype=np.int64), np.zeros(arms, dtype=np.int64)
    surprised = False
    for turn in range(bet + 1, bet + 1 + arms):
        rank = turn % arms
        arm, rate = by_cost[rank], expected[rank]
        leeway = 1 + SURPRISE * math.sqrt(messages[rank] * rate * (1 - rate))
        for _ in range(messages[rank]):
            while now >= world.edges[period + 1]:
                period += 1
            pulls[period, arm] += 1
            sent[arm] += 1
            delivered[arm] += random.random() < world.quality[period, arm]
            now += 1
            surprised |= abs(delivered[arm] - rate * sent[arm]) > leeway
            if surprised and now % world.batch == 0:
                return sent, delivered
    return sent, delivered
