"""What her prices say about her values, and how she arrives at a price.

A bid is her value for the bundle, less a margin, plus noise. The seller does not know whether the margin is
a sum or a share, how noisy she is, or what his unit is in money. He tries a grid of all three, in which each
point is a Kalman update, and averages over it by how well each point explains her bids.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.sellers.prior import Gaussian, Prior

NOISES = 0.15 * 1.6 ** np.arange(9)
USUAL_NOISE = 0.5
UNIT_STEPS = np.linspace(-3.5, 3.5, 29)
"""The units that he tries, in standard deviations from his guess."""
OPENING_SHARES, PATIENCES, FINAL_SHARE = (0.22, 0.33, 0.48, 0.7), (0.55, 0.75, 1, 1.35, 1.8), 0.95
"""A buyer whose margin is a share bids from one of these shares of her value up to the last."""
ZERO_BID_DEPTH = 3.0
"""A bid of nothing is read as a limit this many units below zero, give or take as many."""
NEGLIGIBLE = 1e-5


class Pricing(NamedTuple):
    """Her habits, as they look now."""

    unit: float
    noise: float
    shares: Floats
    """By round, how much of a change in value shows in her bid."""


class _Fit(NamedTuple):
    """One kind of margin against her bids, along axes on which their errors are independent."""

    axes: Floats
    errors: Floats
    """Schedule x unit x axis."""
    variances: Floats
    """Noise x axis."""
    log_chances: Floats
    """Schedule x unit x noise."""


class Prices:
    def __init__(self, brief: Brief, prior: Prior) -> None:
        self._graph, self._costs, self._margins = brief.graph, brief.costs, prior.margins
        self._units = prior.unit * np.exp(prior.unit_doubt * UNIT_STEPS)
        # No buyer that he can imagine bids more, and an absurd sum would swamp the arithmetic.
        self._ceiling = float(brief.costs.sum() + 10 * len(brief.costs) * self._units[-1])
        time = np.linspace(0, 1, brief.rounds + 1)
        rising = [
            first + (FINAL_SHARE - first) * time**power for first, power in product(OPENING_SHARES, PATIENCES)
        ]
        self._schedules = (np.ones((1, len(time))), np.array(rising))
        self._terms: list[Floats] = []
        self._bids: list[tuple[int, float, float]] = []
        self.pricing = Pricing(prior.unit, USUAL_NOISE, np.ones(len(time)))

    def terms(self, bundle: Ints, step: int) -> Floats:
        """Give what each unknown adds to the seller's profit from her bid on this bundle."""
        return np.concatenate([self._graph.terms(bundle), [0, 0], -self._margins[step]])

    def add(self, bundle: Ints, price: float, step: int) -> None:
        limit = min(price, self._ceiling) if price > 0 else -ZERO_BID_DEPTH * self.pricing.unit
        self._terms.append(self.terms(bundle, step))
        self._bids.append((step, limit, float(self._costs @ bundle)))

    def update(self, belief: Gaussian) -> Gaussian:
        """Take all her prices into a belief that has none, keeping the mixture's mean and covariance."""
        terms, bids = np.array(self._terms), len(self._bids)
        cross = terms @ belief.covariance
        vagueness = np.diag([ZERO_BID_DEPTH**2 * (limit <= 0) for _, limit, _ in self._bids])
        profits = Gaussian(terms @ belief.mean, cross @ terms.T + vagueness)
        fits = [self._fit(schedules, profits) for schedules in self._schedules]
        chances = np.concatenate([fit.log_chances for fit in fits])
        chances = np.exp(chances - chances.max())
        chances[chances < NEGLIGIBLE] = 0
        chances /= chances.sum()
        self.pricing = Pricing(
            unit=chances.sum(axis=(0, 2)) @ self._units,
            noise=chances.sum(axis=(0, 1)) @ NOISES,
            shares=chances.sum(axis=(1, 2)) @ np.concatenate(self._schedules),
        )
        pull, narrowing = np.zeros(bids), np.zeros((bids, bids))
        for fit, own in zip(fits, (chances[:1], chances[1:]), strict=True):
            schedule, unit, noise = np.nonzero(own)
            likely, pulls = own[schedule, unit, noise], fit.errors[schedule, unit] / fit.variances[noise]
            precisions = np.diag(own.sum(axis=(0, 1)) @ (1 / fit.variances))
            pull += fit.axes @ (likely @ pulls)
            narrowing += fit.axes @ (precisions - (pulls.T * likely) @ pulls) @ fit.axes.T
        narrowing += np.outer(pull, pull)
        return Gaussian(belief.mean + pull @ cross, belief.covariance - cross.T @ narrowing @ cross)

    def _fit(self, schedules: Floats, profits: Gaussian) -> _Fit:
        steps, prices, costs = map(np.array, zip(*self._bids, strict=True))
        shares = schedules[:, steps]
        # Noise is in the price, so it hides more of her value where she bids a small share of it.
        typical = shares.mean(axis=0)
        sizes, axes = np.linalg.eigh(profits.covariance * np.outer(typical, typical))
        axes = axes * typical[:, None]
        variances = sizes.clip(min=0) + NOISES[:, None] ** 2
        errors = ((prices / shares - costs) @ axes)[:, None] / self._units[:, None] - profits.mean @ axes
        misfit = errors**2 @ (1 / variances).T + np.log(variances).sum(axis=1)
        stretch = np.log(typical / shares).sum(axis=1)[:, None] - len(steps) * np.log(self._units)
        oddness = UNIT_STEPS[:, None] ** 2 + np.log(NOISES / USUAL_NOISE) ** 2 + 2 * np.log(len(shares))
        return _Fit(axes, errors, variances, stretch[..., None] - (misfit + oddness) / 2)
