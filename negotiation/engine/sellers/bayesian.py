"""The default seller. He learns her values and her habits together, and uses his offers as questions."""

import numpy as np
from scipy.linalg import lapack
from scipy.special import ndtr

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.protocol import asking_margin
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.sellers.prices import Prices
from negotiation.engine.sellers.prior import Gaussian, make_prior
from negotiation.engine.sellers.probing import Outlook, most_telling, stakes_of
from negotiation.engine.sellers.wishes import Wishes, neighbourhoods

PASSES, THOROUGH_PASSES = 1, 3
"""Each bid has him weigh the earlier ones again. He takes more care after the first and before his last."""
DISCOUNTS = (0.0, 0.15, 0.3, 0.45, 0.6, 0.8)
"""A bid of nothing teaches little, and a bundle that is best at lower costs is larger."""
LEAST_CAUTION = 0.025
"""Keeps his questions near the bundles that matter, where errors in his model do least harm.

The noisier her prices, the less those errors count, and the bolder a question must be to be heard.
"""


class Bayesian:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._rng = brief, np.random.default_rng(brief.seed)
        prior = make_prior(brief)
        self._belief = prior.belief
        self._precision = _inverse(prior.belief.covariance)
        self._shift = self._precision @ prior.belief.mean
        self._wishes, self._prices = Wishes(neighbourhoods(brief.graph, prior)), Prices(brief, prior)
        self._bids, self._best_profit = 0, 0.0

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        self._wishes.add(offered, bundle)
        self._prices.add(self._belief, bundle, price, min(self._bids, self._brief.rounds))
        self._best_profit = max(self._best_profit, price - float(self._brief.costs @ bundle))
        self._bids += 1
        for _ in range(THOROUGH_PASSES if self._bids in (1, self._brief.rounds) else PASSES):
            self._wishes.reconsider(self._belief)
            precision, shift = self._precision.copy(), self._shift.copy()
            self._wishes.add_to(precision, shift)
            covariance = _inverse(precision)
            self._belief = self._prices.update(Gaussian(covariance @ shift, covariance))

    def offer(self) -> Ints:
        gains, weights = self._expected()
        bundle = self._brief.graph.best(gains, weights)
        if self._bids < self._brief.rounds:
            bundle = self._question(bundle)
        if not bundle.any():
            bundle[gains.argmax()] = 1
        return bundle

    def estimates(self) -> tuple[Floats, Floats]:
        """Give what he now thinks that each item, and each pair of his graph, is worth to her in money."""
        (gains, weights), unit = self._expected(), self._prices.pricing.unit
        return gains * unit + self._brief.costs, weights * unit

    def _expected(self) -> tuple[Floats, Floats]:
        graph, mean = self._brief.graph, self._belief.mean
        return mean[: graph.count], mean[graph.count : graph.count + len(graph.pairs)]

    def _question(self, best: Ints) -> Ints:
        """Stray from the best bundle to learn, but less so the likelier it is that she would accept it."""
        brief, step, (unit, noise, shares, margins) = self._brief, self._bids, self._prices.pricing
        margin = asking_margin(brief.costs.sum(), self._best_profit, 1 - step / brief.rounds)
        bid, doubt = self._prices.forecast(self._belief, best, step)
        accepts = ndtr((bid - (brief.costs @ best + margin) / unit) / doubt)
        discount, start = self._worth_a_bid()
        outlook = Outlook(
            near=self._wishes.near,
            attention=self._wishes.attention,
            belief=self._belief,
            stakes=stakes_of(brief.graph, self._belief, best),
            costs=brief.costs / unit,
            discount=discount,
            price_noise=noise / shares[step],
            caution=LEAST_CAUTION / (1 + (noise / shares[step]) ** 2) + accepts,
        )
        return most_telling(outlook, start, self._prices.terms(start, margins[step]), self._rng)

    def _worth_a_bid(self) -> tuple[float, Ints]:
        """Overlook a share of the costs until the best bundle is large enough to draw a price above zero."""
        gains, weights = self._expected()
        costs = self._brief.costs / self._prices.pricing.unit
        for discount in DISCOUNTS:
            bundle = self._brief.graph.best(gains + discount * costs, weights)
            bid, doubt = self._prices.forecast(self._belief, bundle, self._bids)
            if bid > doubt:
                break
        return discount, bundle


def _inverse(matrix: Floats) -> Floats:
    """Invert a positive definite matrix, at a third of the cost of a general one."""
    root, _ = lapack.dtrtri(lapack.dpotrf(matrix, lower=True)[0], lower=True)
    return np.ascontiguousarray(root.T @ root)
