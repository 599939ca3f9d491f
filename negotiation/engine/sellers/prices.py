"""What her prices say about her values, and how she arrives at a price.

A bid is her value for the bundle, less a margin, plus noise. The seller does not know whether the margin is
a sum or a share, how noisy she is, or what his unit is in money. He tries a grid of all three, in which each
point is a Kalman update, and averages over it by how well each point explains her bids.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.sellers.prior import Gaussian, Prior

NOISES = 0.15 * 1.6 ** np.arange(9)
USUAL_NOISE = 0.5
UNIT_STEPS = np.linspace(-3.5, 3.5, 29)
"""The units that he tries, in standard deviations from his guess."""
OPENING_SHARES, PATIENCES, FINAL_SHARE = (0.22, 0.3, 0.4, 0.52, 0.7), (0.55, 0.75, 1, 1.35, 1.8), 0.95
"""A buyer whose margin is a share bids from one of these shares of her value up to the last."""
LEFTOVER = 0.3
"""How much of a margin in money she may have besides, which covers shares that are not on the grid."""
NEGLIGIBLE = 1e-5


class Pricing(NamedTuple):
    """Her habits, as they look now."""

    unit: float
    noise: float
    shares: Floats
    """By round, how much of a change in value shows in her bid."""
    margins: Floats
    """By round, what each of the last unknowns takes off her bid."""


class _Bid(NamedTuple):
    bundle: Ints
    step: int
    price: float
    vagueness: float
    """A variance beyond her noise."""


class _Style(NamedTuple):
    """A kind of margin: the schedules of shares that it may follow, and its margins in money."""

    schedules: Floats
    margins: Floats


class _Fit(NamedTuple):
    """One style against her bids, along axes on which their errors are independent."""

    cross: Floats
    """The covariance of each axis with each unknown."""
    errors: Floats
    """Schedule x unit x axis."""
    variances: Floats
    """Noise x axis."""
    log_chances: Floats
    """Schedule x unit x noise."""


class Prices:
    def __init__(self, brief: Brief, prior: Prior) -> None:
        self._graph, self._costs = brief.graph, brief.costs
        self._units = prior.unit * np.exp(prior.unit_doubt * UNIT_STEPS)
        # No buyer that he can imagine bids more, and an absurd sum would swamp the arithmetic.
        self._ceiling = float(brief.costs.sum() + 10 * len(brief.costs) * self._units[-1])
        time = np.linspace(0, 1, brief.rounds + 1)
        rising = [
            first + (FINAL_SHARE - first) * time**power for first, power in product(OPENING_SHARES, PATIENCES)
        ]
        leftovers = np.column_stack([prior.margins[:, 0], LEFTOVER * prior.margins[:, 1:]])
        self._styles = (_Style(np.ones((1, len(time))), prior.margins), _Style(np.array(rising), leftovers))
        self._bids: list[_Bid] = []
        self.pricing = Pricing(prior.unit, USUAL_NOISE, np.ones(len(time)), prior.margins)

    def terms(self, bundles: Ints, margins: Floats) -> Floats:
        """Give what each unknown adds to the seller's profit from a bid (or from each row of bids)."""
        threshold = np.zeros((*bundles.shape[:-1], 2))
        return np.concatenate([self._graph.terms(bundles), threshold, -margins], axis=-1)

    def forecast(self, belief: Gaussian, bundle: Ints, step: int) -> tuple[float, float]:
        """Give the mean and standard deviation of her bid on this bundle, in his unit."""
        unit, noise, shares, margins = self.pricing
        terms, share = self.terms(bundle, margins[step]), shares[step]
        mean = share * (terms @ belief.mean + self._costs @ bundle / unit)
        return float(mean), math.sqrt(share**2 * (terms @ belief.covariance @ terms) + noise**2)

    def add(self, belief: Gaussian, bundle: Ints, price: float, step: int) -> None:
        if price > 0:
            self._bids.append(_Bid(bundle, step, min(price, self._ceiling), 0.0))
            return
        # A bid of nothing cuts his forecast off at zero. This vague bid has the same effect on it.
        mean, spread = self.forecast(belief, bundle, step)
        score = float(np.clip(-mean / spread, -4, 4))
        hazard = math.exp(-(score**2) / 2) / (math.sqrt(2 * math.pi) * ndtr(score))
        limit = -spread * (score + 1 / (hazard + score)) * self.pricing.unit
        vagueness = (spread / self.pricing.shares[step]) ** 2 * (1 / (hazard * (hazard + score)) - 1)
        self._bids.append(_Bid(bundle, step, limit, vagueness))

    def update(self, belief: Gaussian) -> Gaussian:
        """Take all her prices into a belief that has none, keeping the mixture's mean and covariance."""
        fits = [self._fit(style, belief) for style in self._styles]
        chances = np.concatenate([fit.log_chances for fit in fits])
        chances = np.exp(chances - chances.max())
        chances[chances < NEGLIGIBLE] = 0
        chances /= chances.sum()
        (fixed, proportional), by_schedule = self._styles, chances.sum(axis=(1, 2))
        self.pricing = Pricing(
            unit=chances.sum(axis=(0, 2)) @ self._units,
            noise=chances.sum(axis=(0, 1)) @ NOISES,
            shares=by_schedule[0] + by_schedule[1:] @ proportional.schedules,
            margins=by_schedule[0] * fixed.margins + (1 - by_schedule[0]) * proportional.margins,
        )
        move, covariance = np.zeros_like(belief.mean), belief.covariance.copy()
        for fit, own in zip(fits, (chances[:1], chances[1:]), strict=True):
            schedule, unit, noise = np.nonzero(own)
            likely, pulls = own[schedule, unit, noise], fit.errors[schedule, unit] / fit.variances[noise]
            precisions = np.diag(own.sum(axis=(0, 1)) @ (1 / fit.variances))
            move += likely @ pulls @ fit.cross
            covariance -= fit.cross.T @ (precisions - (pulls.T * likely) @ pulls) @ fit.cross
        return Gaussian(belief.mean + move, covariance - np.outer(move, move))

    def _fit(self, style: _Style, belief: Gaussian) -> _Fit:
        bundles, steps, prices, vagueness = map(np.array, zip(*self._bids, strict=True))
        terms, shares = self.terms(bundles, style.margins[steps]), style.schedules[:, steps]
        cross = terms @ belief.covariance
        covariance = cross @ terms.T + np.diag(vagueness)
        # Noise is in the price, so it hides more of her value where she bids a small share of it.
        typical = shares.mean(axis=0)
        sizes, axes = np.linalg.eigh(covariance * np.outer(typical, typical))
        axes = axes * typical[:, None]
        variances = sizes.clip(min=0) + NOISES[:, None] ** 2
        profits = (prices / shares - bundles @ self._costs) @ axes
        errors = profits[:, None] / self._units[:, None] - terms @ belief.mean @ axes
        misfit = errors**2 @ (1 / variances).T + np.log(variances).sum(axis=1)
        stretch = np.log(typical / shares).sum(axis=1)[:, None] - len(steps) * np.log(self._units)
        oddness = UNIT_STEPS[:, None] ** 2 + np.log(NOISES / USUAL_NOISE) ** 2 + 2 * np.log(len(shares))
        return _Fit(axes.T @ cross, errors, variances, stretch[..., None] - (misfit + oddness) / 2)
