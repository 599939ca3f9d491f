"""The recommended policy at play: split a batch, send it, learn from its outcomes, and again."""

import math

import numpy as np
from numpy.random import Generator

from bandits.engine.beliefs import no_beliefs, observe
from bandits.engine.outlook import look_at
from bandits.engine.splitting import split
from bandits.engine.world import World
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel

STRETCH_GROWTH, FEWEST_STRETCHES = 20, 250
"""For speed, small batches share a split for a stretch: at most 1/20 of the past and 1/250 of the horizon."""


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
    """Send a split, tests first. Stop after a batch in which deliveries stray from those expected."""
    arms, by_cost = len(messages), world.by_cost[period]
    sent, delivered = np.zeros(arms, dtype=np.int64), np.zeros(arms, dtype=np.int64)
    surprised = False
    for turn in range(bet + 1, bet + 1 + arms):
        rank = turn % arms
        arm, rate = by_cost[rank], expected[rank]
        leeway = 1 + math.sqrt(messages[rank] * rate * (1 - rate))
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
