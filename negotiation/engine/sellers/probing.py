"""Choose the offer whose answer will teach the seller most about the best bundle.

An observation of ``terms @ unknowns`` removes ``terms @ stakes @ terms / variance`` from the gains that he
expects to lose by choosing wrongly. Her price is one such observation, and her wish for each item another.
"""

import math
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import inlined, kernel
from negotiation.engine.graph import Graph
from negotiation.engine.sellers.prior import Gaussian
from negotiation.engine.sellers.wishes import FIRST_PAIR, Attention, Neighbourhoods

SWEEPS = 5
PROFIT, VARIANCE, STAKE, COST = range(4)


class Outlook(NamedTuple):
    """What the seller knows as he chooses, all in his own unit."""

    near: Neighbourhoods
    attention: Attention
    belief: Gaussian
    stakes: Floats
    costs: Floats
    discount: float
    """The share of the costs that he overlooks for now."""
    price_noise: float
    caution: float
    """What a unit of gains forgone in this offer weighs against a unit that is learned."""


class _Draft(NamedTuple):
    """A bundle with running sums, which make trying one change cheap."""

    bundle: Ints
    covariances: Floats
    stakes: Floats
    sums: Floats


def stakes_of(graph: Graph, belief: Gaussian, best: Ints) -> Floats:
    """Weigh each direction of doubt by how nearly it would swing an item in or out of the best bundle."""
    changes = graph.terms(best ^ np.eye(graph.count, dtype=np.int64)) - graph.terms(best)
    known = changes.shape[1]
    cross = changes @ belief.covariance[:known]
    spreads = np.sqrt((cross[:, :known] * changes).sum(axis=1))
    scores = changes @ belief.mean[:known] / spreads
    closeness = np.exp(-(scores**2) / 2) / (2 * math.sqrt(2 * math.pi) * spreads)
    return np.asarray((cross.T * closeness) @ cross)


def most_telling(outlook: Outlook, bundle: Ints, terms: Floats, rng: np.random.Generator) -> Ints:
    """Climb from a bundle, whose bid has these terms, one item at a time."""
    covariances, stakes = outlook.belief.covariance @ terms, outlook.stakes @ terms
    sums = np.array(
        [terms @ outlook.belief.mean, terms @ covariances, terms @ stakes, outlook.costs @ bundle]
    )
    draft = _Draft(bundle.copy(), covariances, stakes, sums)
    _climb(outlook, draft, np.concatenate([rng.permutation(len(bundle)) for _ in range(SWEEPS)]))
    return draft.bundle


@kernel
def _climb(outlook: Outlook, draft: _Draft, order: Ints) -> None:
    for item in order:
        before = _merit(outlook, draft, item)
        _flip(outlook, draft, item)
        if _merit(outlook, draft, item) <= before:
            _flip(outlook, draft, item)


@kernel
def _flip(outlook: Outlook, draft: _Draft, item: int) -> None:
    near, (mean, covariance), stakes = outlook.near, outlook.belief, outlook.stakes
    sign = 1 - 2 * draft.bundle[item]
    for slot in range(near.sizes[item]):
        if slot == 0 or (slot >= FIRST_PAIR and draft.bundle[near.partners[item, slot]]):
            unknown = near.unknowns[item, slot]
            draft.sums[PROFIT] += sign * mean[unknown]
            draft.sums[VARIANCE] += 2 * sign * draft.covariances[unknown] + covariance[unknown, unknown]
            draft.sums[STAKE] += 2 * sign * draft.stakes[unknown] + stakes[unknown, unknown]
            for other in range(len(mean)):
                draft.covariances[other] += sign * covariance[unknown, other]
                draft.stakes[other] += sign * stakes[unknown, other]
    draft.sums[COST] += sign * outlook.costs[item]
    draft.bundle[item] += sign


@kernel
def _merit(outlook: Outlook, draft: _Draft, item: int) -> float:
    """Score the draft, leaving out the wishes that this item cannot affect."""
    near, sums = outlook.near, draft.sums
    variance = sums[VARIANCE] + outlook.price_noise**2
    bids_something = math.erfc(-(sums[PROFIT] + sums[COST]) / math.sqrt(2 * variance)) / 2
    merit: float = bids_something * sums[STAKE] / variance + outlook.caution * (
        sums[PROFIT] + outlook.discount * sums[COST]
    )
    merit += _lesson_of_wish(outlook, draft.bundle, item)
    for slot in range(FIRST_PAIR, near.sizes[item]):
        merit += _lesson_of_wish(outlook, draft.bundle, near.partners[item, slot])
    return merit


@inlined
def _lesson_of_wish(outlook: Outlook, bundle: Ints, item: int) -> float:
    near, (mends, slips) = outlook.near, outlook.attention
    mean, variance, stake = 0.0, near.noise[item], 0.0
    for a in range(near.sizes[item]):
        if a < FIRST_PAIR or bundle[near.partners[item, a]]:
            first = near.unknowns[item, a]
            mean += near.factors[item, a] * outlook.belief.mean[first]
            for b in range(near.sizes[item]):
                if b < FIRST_PAIR or bundle[near.partners[item, b]]:
                    second, factor = near.unknowns[item, b], near.factors[item, a] * near.factors[item, b]
                    variance += factor * outlook.belief.covariance[first, second]
                    stake += factor * outlook.stakes[first, second]
    displeasure = (1 - 2 * bundle[item]) * mean / math.sqrt(variance)
    changes = slips + (mends - slips) * math.erfc(-displeasure / math.sqrt(2)) / 2
    # The share of the doubt that a yes or no removes, against a clean measurement.
    clarity = (mends - slips) ** 2 * math.exp(-(displeasure**2)) / (2 * math.pi * changes * (1 - changes))
    return float(clarity * stake / variance)
