"""What her changes to an offer say about her values, and how much attention she pays.

Each wish is a yes-or-no question: does this item, beside these neighbours, add more than she expects to
pay? The answers enter a Gaussian belief by expectation propagation.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtr

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel
from negotiation.engine.graph import Graph
from negotiation.engine.sellers.prior import Gaussian, Prior

OPENED, CHANGED, LEFT = range(3)
"""What she did with an item. Each is counted by whether the item ended up out (0) or in (1)."""
FIRST_PAIR = 3
"""A neighbourhood lists the item's own value, the threshold's level and slope, and then its pairs."""
BLUR = 0.3
"""How far her wish strays from his model, through pairs that he has missed, for one."""
OPENINGS = {0.995: 0.8, 0.85: 0.1, 0.5: 0.1}
"""How much of her opening may be as she wants it, and how likely each is beforehand."""
STEP = 0.7
"""All answers are weighed at once, so a full step would overshoot."""


class Attention(NamedTuple):
    """Her habits, as chances."""

    mends: float = 0.2
    """That she changes an item which is not as she wants it."""
    slips: float = 0.015
    """That she changes one which is."""


class Neighbourhoods(NamedTuple):
    """For each item, the few unknowns on which her wish for it depends. Rows are padded to one length."""

    sizes: Ints
    unknowns: Ints
    partners: Ints
    """The item that switches each unknown on, or -1 where it has a fixed factor."""
    factors: Floats
    noise: Floats
    """The variance of what the graph leaves out."""


def neighbourhoods(graph: Graph, prior: Prior) -> Neighbourhoods:
    count, level = graph.count, graph.count + len(graph.pairs)
    rows = [[(item, -1), (level, -1), (level + 1, -1)] for item in range(count)]
    for unknown, (first, second) in enumerate(graph.pairs.tolist(), start=count):
        rows[first].append((unknown, second))
        rows[second].append((unknown, first))
    sizes = np.array([len(row) for row in rows])
    padded = np.array([row + [(0, -1)] * (sizes.max() - len(row)) for row in rows])
    factors = (np.arange(sizes.max()) < sizes[:, None]).astype(float)
    factors[:, 2] = prior.relative_costs
    noise = (BLUR * prior.spreads) ** 2
    return Neighbourhoods(sizes, padded[..., 0].copy(), padded[..., 1].copy(), factors, noise)


class Wishes:
    def __init__(self, near: Neighbourhoods) -> None:
        self.near, self.attention = near, Attention()
        self._rows: dict[tuple[int, bytes], int] = {}
        self._items: Ints = np.zeros(0, dtype=np.int64)
        self._factors = np.zeros((0, near.factors.shape[1]))
        self._counts = np.zeros((0, 3, 2))
        self._sites = np.zeros((0, 2))
        """Each question's Gaussian stand-in, as precision and precision times mean."""

    def add(self, offered: Ints | None, bundle: Ints) -> None:
        # She may have changed a neighbour before or after she looked at the item.
        held = bundle if offered is None else (offered + bundle) / 2
        factors = self.near.factors * np.append(held, 1.0)[self.near.partners]
        known = len(self._rows)
        # A question that comes up again shares its row: hearing one answer twice is not two facts.
        rows = np.array(
            [self._rows.setdefault((i, row.tobytes()), len(self._rows)) for i, row in enumerate(factors)]
        )
        new = np.flatnonzero(rows >= known)
        self._items = np.concatenate([self._items, new])
        self._factors = np.concatenate([self._factors, factors[new]])
        self._counts = np.concatenate([self._counts, np.zeros((len(new), 3, 2))])
        self._sites = np.concatenate([self._sites, np.zeros((len(new), 2))])
        actions = OPENED if offered is None else np.where(offered != bundle, CHANGED, LEFT)
        self._counts[rows, actions, bundle] += 1

    def reconsider(self, belief: Gaussian) -> None:
        """Weigh every answer again, and her habits, in the light of all the other evidence."""
        means, variances = _project(self.near, self._items, self._factors, belief.mean, belief.covariance)
        # Take each question's own stand-in out of the belief.
        variances = 1 / np.maximum(1 / variances - self._sites[:, 0], 0.05 / variances)
        means = means + variances * (self._sites[:, 0] * means - self._sites[:, 1])
        squares = belief.mean**2 + belief.covariance.diagonal()
        unsure = (self._factors == 0.5) * squares[self.near.unknowns[self._items]]
        spreads = np.sqrt(variances + self.near.noise[self._items] + unsure.sum(axis=1) / 4)
        scores = (means / spreads).clip(-5, 5)
        before = ndtr(scores)
        wanted = self._learn_attention(np.log(before / (1 - before)))
        # How far the answers move the mean, and then how much they narrow the variance.
        pull = (wanted - before) / (before * (1 - before)) * np.exp(-(scores**2) / 2) / np.sqrt(2 * np.pi)
        # An answer may move the belief but not widen it, which keeps the covariance positive definite.
        narrowing = (pull * (pull + scores)).clip(min=0) / spreads**2
        precisions = narrowing / (1 - narrowing * variances)
        shifts = precisions * means + pull / spreads * (1 + precisions * variances)
        self._sites += STEP * (np.column_stack([precisions, shifts]) - self._sites)

    def add_to(self, precision: Floats, shift: Floats) -> None:
        _accumulate(self.near, self._items, self._factors, self._sites, precision, shift)

    def _learn_attention(self, log_odds: Floats) -> Floats:
        """Fit her habits, and give the chance that she wants each question's item."""
        leanings = self._counts[..., 1] - self._counts[..., 0]
        opened = np.flatnonzero(leanings[:, OPENED])
        mends, slips = self.attention
        for _ in range(3):
            replies = log_odds + leanings[:, CHANGED:] @ np.log([mends / slips, (1 - slips) / (1 - mends)])
            truly = _opening_truth(expit(replies[opened] * leanings[opened, OPENED]))
            wanted: Floats = expit(replies + leanings[:, OPENED] * np.log(truly / (1 - truly)))
            agreed = wanted @ self._counts[..., 1] + (1 - wanted) @ self._counts[..., 0]
            disagreed = self._counts.sum(axis=(0, 2)) - agreed
            # The constants stand for a few replies of a typical buyer.
            mends = (agreed[CHANGED] + 1) / (agreed[CHANGED] + disagreed[LEFT] + 4.5)
            slips = min((disagreed[CHANGED] + 0.3) / (disagreed[CHANGED] + agreed[LEFT] + 20), mends / 1.5)
        self.attention = Attention(mends, slips)
        return wanted


def _opening_truth(agreements: Floats) -> float:
    """Judge her opening from the chances, on all other evidence, that each item was as she wants it."""
    truths, beliefs = np.array(list(OPENINGS.items())).T
    fits = np.log(np.outer(truths, agreements) + np.outer(1 - truths, 1 - agreements)).sum(axis=1)
    return float(np.average(truths, weights=beliefs * np.exp(fits - fits.max())))


@kernel
def _project(
    near: Neighbourhoods, items: Ints, factors: Floats, mean: Floats, covariance: Floats
) -> tuple[Floats, Floats]:
    """Give the mean and variance of the surplus that each question asks about."""
    means, variances = np.zeros(len(items)), np.zeros(len(items))
    for row, item in enumerate(items):
        for a in range(near.sizes[item]):
            first = near.unknowns[item, a]
            means[row] += factors[row, a] * mean[first]
            for b in range(near.sizes[item]):
                second = near.unknowns[item, b]
                variances[row] += factors[row, a] * factors[row, b] * covariance[first, second]
    return means, variances


@kernel
def _accumulate(
    near: Neighbourhoods, items: Ints, factors: Floats, sites: Floats, precision: Floats, shift: Floats
) -> None:
    for row, item in enumerate(items):
        for a in range(near.sizes[item]):
            first = near.unknowns[item, a]
            shift[first] += factors[row, a] * sites[row, 1]
            for b in range(near.sizes[item]):
                precision[first, near.unknowns[item, b]] += factors[row, a] * factors[row, b] * sites[row, 0]
