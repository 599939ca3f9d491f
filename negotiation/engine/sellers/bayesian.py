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
        self._prices.add(bundle, price, min(self._bids, self._brief.rounds))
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
        brief, belief, (unit, noise, shares) = self._brief, self._belief, self._prices.pricing
        terms, cost, share = self._prices.terms(best, self._bids), brief.costs @ best, shares[self._bids]
        ask = cost + asking_margin(brief.costs.sum(), self._best_profit, 1 - self._bids / brief.rounds)
        spare = terms @ belief.mean + (cost - ask / share) / unit
        accepts = ndtr(spare / np.sqrt(terms @ belief.covariance @ terms + noise**2))
        outlook = Outlook(
            near=self._wishes.near,
            attention=self._wishes.attention,
            belief=belief,
            stakes=stakes_of(brief.graph, belief, best),
            costs=brief.costs / unit,
            price_noise=noise / share,
            caution=LEAST_CAUTION / (1 + (noise / share) ** 2) + accepts,
        )
        return most_telling(outlook, best, terms, self._rng)


def _inverse(matrix: Floats) -> Floats:
    """Invert a positive definite matrix, at a third of the cost of a general one."""
    root, _ = lapack.dtrtri(lapack.dpotrf(matrix, lower=True)[0], lower=True)
    return np.ascontiguousarray(root.T @ root)
