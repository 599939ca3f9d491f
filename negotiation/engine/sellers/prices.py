"""What her prices say about her values, and how she arrives at a price.

A bid is her value for the bundle, less a margin, plus noise. The seller does not know whether the margin is
a sum or a share, how noisy she is, or what his unit is worth in money. So he tries a grid of all three and
averages over it, by how well each point explains her bids.
"""

from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.sellers.prior import P, Gaussian, Prior

NOISES = 0.15 * 1.6 ** np.arange(8)
UNIT_STEPS = np.linspace(-3.5, 3.5, 29)


class Pricing(NamedTuple):
    """Her habits, as they look now."""

    unit: float
    noise: float
    share: Floats
    """How much of a change in value shows in her bid, by round."""


class Prices:
    def __init__(self, brief: Brief, prior: Prior) -> None:
        self._graph, self._costs, self._margins = brief.graph, brief.costs, prior.margins
        self._units = prior.unit * np.exp(prior.unit_doubt * UNIT_STEPS)
        time = np.linspace(0, 1, brief.rounds + 1)
        shares = [
            first + (0.95 - first) * time**power
            for first in (0.22, 0.33, 0.48)
            for power in (0.55, 0.75, 1, 1.35, 1.8)
        ]
        self._styles = [np.ones((1, len(time))), np.array(shares)]
        self._terms: list[Floats] = []
        self._bids: list[tuple[int, float, float]] = []
        self.pricing = Pricing(prior.unit, 0.5, np.ones(len(time)))

    def terms(self, bundle: Ints, step: int) -> Floats:
        return np.concatenate([self._graph.terms(bundle), [0, 0], -self._margins[step]])

    def add(self, bundle: Ints, price: float, step: int) -> None:
        # A bid of nothing says only that her limit is somewhere below it.
        if price > 0:
            self._terms.append(self.terms(bundle, step))
            self._bids.append((step, price, float(self._costs @ bundle)))

    def update(self, belief: Gaussian) -> Gaussian:
        if not self._bids:
            return belief
        terms = np.array(self._terms)
        steps, prices, costs = map(np.array, zip(*self._bids, strict=True))
        cross = terms @ belief.covariance
        expected, covariance = terms @ belief.mean, cross @ terms.T
        fits = []
        for style, shares in enumerate(self._styles):
            shares = shares[:, steps]
            typical = shares.mean(axis=0)
            sizes, axes = np.linalg.eigh(covariance * np.outer(typical, typical))
            axes = axes * typical[:, None]
            variances = sizes.clip(min=0) + NOISES[:, None] ** 2
            errors = ((prices / shares - costs) @ axes)[:, None] / self._units[:, None] - expected @ axes
            errors = errors.reshape(-1, len(steps))
            jacobian = np.log(typical / shares).sum(axis=1)[:, None] - len(steps) * np.log(self._units)
            plausibility = (jacobian - UNIT_STEPS**2 / 2 - np.log(len(shares)) - style * P["pm"]).reshape(
                -1, 1
            )
            scores = (
                plausibility
                - (errors**2 @ (1 / variances).T + np.log(variances).sum(axis=1) + np.log(NOISES / 0.5) ** 2)
                / 2
            )
            fits.append((scores, errors, variances, axes))
        top = max(fit[0].max() for fit in fits)
        total = sum(np.exp(fit[0] - top).sum() for fit in fits)
        pull, narrowing = np.zeros(len(steps)), np.zeros((len(steps), len(steps)))
        unit = noise = 0.0
        share = np.zeros_like(self.pricing.share)
        for shares, (scores, errors, variances, axes) in zip(self._styles, fits, strict=True):
            chances = np.exp(scores - top) / total
            points, levels = np.nonzero(chances > 1e-4)
            likely = chances[points, levels]
            pulls = errors[points] / variances[levels]
            pull += axes @ (likely @ pulls)
            narrowing += (
                axes @ (np.diag(likely @ (1 / variances[levels])) - (pulls.T * likely) @ pulls) @ axes.T
            )
            unit += likely @ self._units[points % len(self._units)]
            noise += likely @ NOISES[levels]
            share += likely @ shares[points // len(self._units)]
        narrowing += np.outer(pull, pull)
        self.pricing = Pricing(unit, noise, share)
        return Gaussian(belief.mean + pull @ cross, belief.covariance - cross.T @ narrowing @ cross)
