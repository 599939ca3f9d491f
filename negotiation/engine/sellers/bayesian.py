"""The default seller: he learns her values and her habits together, and asks the most useful questions."""

import numpy as np
from scipy.linalg import lapack
from scipy.special import ndtr

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.protocol import asking_margin
from negotiation.engine.sellers import probing
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.sellers.prices import Prices
from negotiation.engine.sellers.prior import P, Gaussian, make_prior
from negotiation.engine.sellers.wishes import Wishes, neighbourhoods


class Bayesian:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._rng = brief, np.random.default_rng(brief.seed)
        prior = make_prior(brief)
        self._belief = prior.belief
        self._precision = _inverse(prior.belief.covariance)
        self._shift = self._precision @ prior.belief.mean
        self._wishes, self._prices = Wishes(neighbourhoods(brief.graph, prior)), Prices(brief, prior)
        self._step, self._best_profit = 0, 0.0

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        self._wishes.add(offered, bundle)
        self._prices.add(bundle, price, min(self._step, self._brief.rounds))
        self._best_profit = max(self._best_profit, price - float(self._brief.costs @ bundle))
        self._step += 1
        for _ in range(3 if self._step in (1, self._brief.rounds) else P["it"]):
            self._wishes.reconsider(self._belief)
            precision, shift = self._precision.copy(), self._shift.copy()
            self._wishes.add_to(precision, shift)
            covariance = _inverse(precision)
            self._belief = self._prices.update(Gaussian(covariance @ shift, covariance))

    def offer(self) -> Ints:
        graph, costs, rounds, belief = self._brief.graph, self._brief.costs, self._brief.rounds, self._belief
        bundle = graph.best(
            belief.mean[: graph.count], belief.mean[graph.count : graph.count + len(graph.pairs)]
        )
        if self._step >= rounds - P["tail"]:
            return bundle
        unit, noise, share = self._prices.pricing
        share = share[self._step]
        terms = self._prices.terms(bundle, self._step)
        stakes = probing.stakes(graph, belief, bundle)
        by_cov, by_stakes = belief.covariance @ terms, stakes @ terms
        sums = np.array([terms @ belief.mean, terms @ by_cov, terms @ by_stakes, costs @ bundle / unit])
        ask = costs @ bundle + asking_margin(costs.sum(), self._best_profit, 1 - self._step / rounds)
        closing = ndtr((sums[0] + sums[3] - ask / unit / share) / np.sqrt(sums[1] + noise**2))
        mends, slips, _ = self._wishes.attention
        outlook = probing.Outlook(
            belief.mean,
            belief.covariance,
            stakes,
            noise / share * P["start"],
            0.0,
            costs / unit,
            mends,
            slips,
            P["lam"] + P["pc"] * closing,
            P["rev"],
        )
        order = np.concatenate([self._rng.permutation(graph.count) for _ in range(P["sweeps"])])
        probing.improve(self._wishes.near, outlook, bundle, by_cov, by_stakes, sums, order)
        return bundle

    def estimates(self) -> tuple[Floats, Floats]:
        """Give what he now thinks that each item, and each pair of his graph, is worth to her."""
        graph, worth = self._brief.graph, self._belief.mean * self._prices.pricing.unit
        return worth[: graph.count] + self._brief.costs, worth[graph.count : graph.count + len(graph.pairs)]


def _inverse(matrix: Floats) -> Floats:
    root, _ = lapack.dtrtri(lapack.dpotrf(matrix, lower=True)[0], lower=True)
    return np.ascontiguousarray(root.T @ root)
