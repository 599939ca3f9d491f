"""Let a little-known arm borrow from the others, and from its price (empirical Bayes)."""

import math

import numpy as np

from bandits.engine.beliefs import Rate, with_evidence
from decisionsite.core.arrays import Floats
from decisionsite.core.compiled import kernel

POOLING = 0.45
"""How far the arms are taken to resemble each other, given how alike they have looked."""
LEAST_SPREAD = 0.3
"""Keeps a few arms that happen to look alike from being taken for the same."""
DEARER_IS_BETTER = 1.5
"""Quality is assumed to rise with price, as if this many arms had shown it. The real arms can undo that."""
POOLING_PASSES = 5


@kernel
def pool(mean: Floats, known: Floats, price: Floats) -> None:
    """Adjust each arm's mean, and the outcomes that it is worth, in place. Arms are in order of price."""
    population, dearness = _population(mean, known), _dearness(price)
    centre, deviation = population.mean, math.sqrt(population.variance)
    agreement = weight = DEARER_IS_BETTER
    for rank in range(len(mean)):
        trust = _trust(population.variance, mean[rank], known[rank])
        agreement += trust * dearness[rank] * (mean[rank] - centre) / deviation
        weight += trust * dearness[rank] ** 2
    borrowed = POOLING * centre * (1 - centre) / population.variance
    for rank in range(len(mean)):
        expected = centre + agreement / weight * dearness[rank] * deviation
        expected = min(max(expected, centre / 3), 1 - (1 - centre) / 3)
        mean[rank] = (known[rank] * mean[rank] + borrowed * expected) / (known[rank] + borrowed)
        known[rank] += borrowed


@kernel
def _population(mean: Floats, known: Floats) -> Rate:
    """Estimate the mean and variance of the arms' true rates, starting from those of a uniform rate."""
    centre, spread = 0.5, 1 / 12
    for _ in range(POOLING_PASSES):
        total = trusted = 0.0
        for rank in range(len(mean)):
            trust = _trust(spread, mean[rank], known[rank])
            total, trusted = total + trust * mean[rank], trusted + trust
        centre = total / trusted
        squares = LEAST_SPREAD * (centre * (1 - centre)) ** 2
        for rank in range(len(mean)):
            trust = _trust(spread, mean[rank], known[rank])
            squares += (trust * (mean[rank] - centre)) ** 2 + (1 - trust) * spread
        spread = squares / (len(mean) - 0.5)
    return Rate(centre, spread)


@kernel
def _trust(spread: float, mean: float, known: float) -> float:
    """Give the share of an arm's distance from the others that is real rather than luck."""
    return spread / (spread + with_evidence(mean, known).variance)


@kernel
def _dearness(price: Floats) -> Floats:
    """Give each price's rank, in standard deviations from the middle one. Equal prices share a rank."""
    arms = len(price)
    cheaper, middle = np.zeros(arms), 0.0
    for rank in range(1, arms):
        cheaper[rank] = rank if price[rank] > price[rank - 1] else cheaper[rank - 1]
        middle += cheaper[rank] / arms
    for rank in range(arms):
        cheaper[rank] = math.sqrt(12) * (cheaper[rank] - middle) / arms
    return cheaper
