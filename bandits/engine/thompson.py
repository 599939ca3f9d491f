"""CS-TS (Sinha and others, 2021): draw each arm's quality from its posterior, and play the cheapest
arm whose draw is within alpha of the highest.
"""

import math

import numpy as np
from numpy.random import Generator

from bandits.engine.world import World
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel

MEMORY = 0.1
"""The share of the horizon over which the discounted policy's evidence fades to 1/e."""
FADE_EVERY = 64
"""Rounds. Fading touches every arm, so it is not done after every pull."""


def play_beta(world: World, random: Generator, runs: Ints) -> None:
    _play(world, random, runs, False, math.inf)


def play_gaussian(world: World, random: Generator, runs: Ints) -> None:
    _play(world, random, runs, True, math.inf)


def play_discounted(world: World, random: Generator, runs: Ints) -> None:
    _play(world, random, runs, False, MEMORY * float(world.edges[-1]))


@kernel
def _play(world: World, random: Generator, runs: Ints, gaussian: bool, memory: float) -> None:
    for run in range(len(runs)):
        _play_once(world, random, runs[run], gaussian, memory)


@kernel
def _play_once(world: World, random: Generator, pulls: Ints, gaussian: bool, memory: float) -> None:
    arms = pulls.shape[1]
    outcomes = np.zeros(2 * arms)  # each arm's deliveries, then each arm's failures
    centres, spreads, draws = np.zeros(2 * arms), np.zeros(2 * arms), np.zeros(2 * arms)
    latest, batch_end, faded_at = 0, 0, 0
    for period in range(len(pulls)):
        by_cost = world.by_cost[period]
        for now in range(world.edges[period], world.edges[period + 1]):
            if now == batch_end:
                batch_end += world.batch
                first, end = (latest, latest + 1) if world.batch == 1 and now > 0 else (0, 2 * arms)
                if now - faded_at >= FADE_EVERY and memory < math.inf:
                    _scale(outcomes, math.exp((faded_at - now) / memory))
                    first, end, faded_at = 0, 2 * arms, now
                if gaussian:
                    _prepare_normals(outcomes, first, end, centres, spreads)
                else:
                    prepare_gammas(outcomes, first, end, centres, spreads)
            if gaussian:
                _draw_normals(random, centres, spreads, draws)
            else:
                draw_betas(random, centres, spreads, draws)
            arm = by_cost[now] if now < arms else _cheapest_within(world.alpha, draws, by_cost)
            pulls[period, arm] += 1
            latest = arm + arms * (random.random() >= world.quality[period, arm])
            outcomes[latest] += 1


@kernel
def _scale(outcomes: Floats, factor: float) -> None:
    for index in range(len(outcomes)):
        outcomes[index] *= factor


@kernel
def _cheapest_within(alpha: float, draws: Floats, by_cost: Ints) -> int:
    highest = draws[0]
    for arm in range(1, len(by_cost)):
        highest = max(highest, draws[arm])
    # A Gaussian draw can be negative, and then a fraction of it is higher.
    bar, rank = min(highest, (1 - alpha) * highest), 0
    while draws[by_cost[rank]] < bar:
        rank += 1
    return int(by_cost[rank])


@kernel
def _prepare_normals(outcomes: Floats, first: int, end: int, centres: Floats, spreads: Floats) -> None:
    """Work out the posteriors for a standard normal prior and noise of variance 1."""
    arms = len(outcomes) // 2
    for index in range(first, end):
        arm = index % arms
        variance = 1 / (1 + outcomes[arm] + outcomes[arms + arm])
        centres[arm], spreads[arm] = outcomes[arm] * variance, math.sqrt(variance)


@kernel
def _draw_normals(random: Generator, centres: Floats, spreads: Floats, draws: Floats) -> None:
    for arm in range(len(draws) // 2):
        draws[arm] = centres[arm] + spreads[arm] * random.standard_normal()


@kernel
def prepare_gammas(outcomes: Floats, first: int, end: int, centres: Floats, spreads: Floats) -> None:
    """Work out Marsaglia and Tsang's (2000) two constants for drawing from Gamma(1 + outcomes)."""
    for index in range(first, end):
        centres[index] = outcomes[index] + 2 / 3
        spreads[index] = 1 / math.sqrt(9 * centres[index])


@kernel
def draw_betas(random: Generator, centres: Floats, spreads: Floats, draws: Floats) -> None:
    """Fill the first half of ``draws`` with exact Beta draws, each the ratio of two gamma draws.

    A proposal is accepted if an exponential variate, the budget, exceeds its penalty. What is left of a
    budget is again exponential, so one serves many proposals.
    """
    index, budget = 0, random.standard_exponential()
    while index < len(draws):
        centre, step = centres[index], spreads[index] * random.standard_normal()
        root = 1 + step
        draws[index] = centre * root**3
        # This bounds the penalty from above, and nearly always spares the logarithm.
        bound = 1.5 * centre * step**4
        if budget > bound and root > 0.5:
            index, budget = index + 1, budget - bound
        else:
            index += root > 0 and budget > 3 * centre * (step - step**2 / 2 + step**3 / 3 - math.log(root))
            budget = random.standard_exponential()
    arms = len(draws) // 2
    for arm in range(arms):
        draws[arm] /= draws[arm] + draws[arms + arm]
