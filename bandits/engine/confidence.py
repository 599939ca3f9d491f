"""CS-UCB and CS-ETC (Sinha, Sankararaman, Kazerouni and Avadhanula, 2021).

Both play the cheapest arm whose upper confidence bound is within alpha of a benchmark: the highest
upper bound for CS-UCB, the highest lower bound for CS-ETC.
"""

import math

import numpy as np
from numpy.random import Generator

from bandits.engine.world import World
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel


def play_ucb(world: World, random: Generator, runs: Ints) -> None:
    _play(world, random, runs, 1, True)


def play_explore_then_commit(world: World, random: Generator, runs: Ints) -> None:
    _play(world, random, runs, math.ceil((world.edges[-1] / world.cost.shape[1]) ** (2 / 3)), False)


@kernel
def _play(world: World, random: Generator, runs: Ints, rotations: int, optimistic: bool) -> None:
    for run in range(len(runs)):
        _play_once(world, random, runs[run], rotations, optimistic)


@kernel
def _play_once(world: World, random: Generator, pulls: Ints, rotations: int, optimistic: bool) -> None:
    """After some rotations through all arms, play each choice for as long as it must remain the choice."""
    arms = pulls.shape[1]
    sent, delivered = np.zeros(arms, dtype=np.int64), np.zeros(arms, dtype=np.int64)
    upper, lower = np.ones(arms), np.zeros(arms)
    benchmarks = upper if optimistic else lower
    confidence = 2 * math.log(world.edges[-1])
    now = 0
    for period in range(len(pulls)):
        by_cost, period_end = world.by_cost[period], world.edges[period + 1]
        while now < period_end:
            if now < rotations * arms:
                arm, limit, side, end = by_cost[now % arms], 0.0, 1.0, now + 1
            else:
                arm, limit, on_benchmark = _choose(upper, benchmarks, by_cost, 1 - world.alpha)
                side, end = -1.0 if on_benchmark and not optimistic else 1.0, period_end
                if world.batch > 1:  # No bound moves until the batch ends.
                    limit, end = -math.inf, min(end, now + world.batch - now % world.batch)
            start, count, wins, quality = now, sent[arm], delivered[arm], world.quality[period, arm]
            while now < end:
                now, count, wins = now + 1, count + 1, wins + (random.random() < quality)
                # Its upper bound (side 1) or lower bound (side -1) has fallen to the limit.
                if wins + side * math.sqrt(confidence * count) <= limit * count:
                    break
            sent[arm], delivered[arm] = count, wins
            pulls[period, arm] += now - start
            if world.batch == 1:
                lower[arm], upper[arm] = _bounds(count, wins, confidence)
            elif now % world.batch == 0:
                for each in range(arms):
                    lower[each], upper[each] = _bounds(sent[each], delivered[each], confidence)


@kernel
def _choose(upper: Floats, benchmarks: Floats, by_cost: Ints, kept: float) -> tuple[int, float, bool]:
    """Give the arm to play, and a limit above which it stays the choice, so that pulls need no search.

    Pulls move only that arm's bounds. The limit is on its benchmark if that is what shuts out a cheaper
    arm (then the third value is true), and otherwise on its upper bound.
    """
    highest = second = 0.0
    for arm in range(len(upper)):
        highest, second = max(highest, benchmarks[arm]), max(second, min(highest, benchmarks[arm]))
    rank, cheaper = 0, -1.0
    while upper[by_cost[rank]] < kept * highest:
        rank, cheaper = rank + 1, max(cheaper, upper[by_cost[rank]])
    arm = by_cost[rank]
    bar = kept * (second if benchmarks[arm] == highest else highest)
    return (arm, bar, False) if cheaper < bar else (arm, cheaper / kept, True)


@kernel
def _bounds(sent: int, delivered: int, confidence: float) -> tuple[float, float]:
    if sent == 0:
        return 0.0, 1.0
    mean, radius = delivered / sent, math.sqrt(confidence / sent)
    return max(mean - radius, 0.0), min(mean + radius, 1.0)
