"""Choosing the offer whose answer will teach the seller most about the best bundle."""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.graph import Graph
from negotiation.engine.sellers.prior import P, Gaussian
from negotiation.engine.sellers.wishes import Neighbourhoods


class Outlook(NamedTuple):
    mean: Floats
    covariance: Floats
    stakes: Floats
    price_noise: float
    break_even: float
    costs: Floats
    mends: float
    slips: float
    caution: float
    rev: float


def stakes(graph: Graph, belief: Gaussian, best: Ints) -> Floats:
    singles = np.eye(graph.count, dtype=np.int64)
    rivals = best ^ np.concatenate([singles, singles[graph.pairs].sum(axis=1)])
    changes = graph.terms(rivals) - graph.terms(best)
    known = changes.shape[1]
    cross = changes @ belief.covariance[:known]
    spreads = np.sqrt((cross[:, :known] * changes).sum(axis=1))
    losses = -(changes @ belief.mean[:known])
    closeness = np.exp(-((losses / spreads / P["temp"]) ** 2) / 2) / spreads / (2 * math.sqrt(2 * math.pi))
    first, second = graph.pairs.T
    closeness[graph.count :] *= P.get("dbl", 1.0) * (losses[graph.count :] < losses[first] + losses[second])
    return (cross.T * closeness) @ cross


@njit(cache=True, nogil=True)
def _wish_lesson(near, outlook, bundle, item):
    mean, variance, stake = 0.0, near.noise[item], 0.0
    for a in range(near.sizes[item]):
        if near.partners[item, a] < 0 or bundle[near.partners[item, a]]:
            first = near.unknowns[item, a]
            mean += near.factors[item, a] * outlook.mean[first]
            for b in range(near.sizes[item]):
                if near.partners[item, b] < 0 or bundle[near.partners[item, b]]:
                    factor = near.factors[item, a] * near.factors[item, b]
                    variance += factor * outlook.covariance[first, near.unknowns[item, b]]
                    stake += factor * outlook.stakes[first, near.unknowns[item, b]]
    score = mean / math.sqrt(variance) * (1 - 2 * bundle[item])
    change = outlook.slips + (outlook.mends - outlook.slips) * math.erfc(-score / math.sqrt(2)) / 2
    signal = (outlook.mends - outlook.slips) ** 2 * math.exp(-(score**2)) / (2 * math.pi)
    return outlook.rev * signal / (change * (1 - change)) * stake / variance


@njit(cache=True, nogil=True)
def _flip(near, outlook, bundle, item, by_cov, by_stakes, sums):
    sign = 1 - 2 * bundle[item]
    for a in range(near.sizes[item]):
        partner = near.partners[item, a]
        if a == 0 or (partner >= 0 and bundle[partner]):
            u = near.unknowns[item, a]
            sums[0] += sign * outlook.mean[u]
            sums[1] += 2 * sign * by_cov[u] + outlook.covariance[u, u]
            sums[2] += 2 * sign * by_stakes[u] + outlook.stakes[u, u]
            for k in range(len(by_cov)):
                by_cov[k] += sign * outlook.covariance[u, k]
                by_stakes[k] += sign * outlook.stakes[u, k]
    sums[3] += sign * outlook.costs[item]
    bundle[item] += sign


@njit(cache=True, nogil=True)
def _local(near, outlook, bundle, item):
    total = _wish_lesson(near, outlook, bundle, item)
    for a in range(3, near.sizes[item]):
        total += _wish_lesson(near, outlook, bundle, near.partners[item, a])
    return total


@njit(cache=True, nogil=True)
def _price_lesson(outlook, sums):
    variance = sums[1] + outlook.price_noise**2
    bids = math.erfc(-(sums[0] + sums[3]) / math.sqrt(2 * variance)) / 2
    return bids * sums[2] / variance + outlook.caution * sums[0]


@njit(cache=True, nogil=True)
def improve(near, outlook, bundle, by_cov, by_stakes, sums, order):
    for item in order:
        before = _price_lesson(outlook, sums) + _local(near, outlook, bundle, item)
        _flip(near, outlook, bundle, item, by_cov, by_stakes, sums)
        if _price_lesson(outlook, sums) + _local(near, outlook, bundle, item) <= before:
            _flip(near, outlook, bundle, item, by_cov, by_stakes, sums)
