"""Rules of thumb, as a yardstick: a seller that learns is worth only what it adds to the best of these."""

import numpy as np

from decisionsite.core.arrays import Ints
from negotiation.engine.sellers.brief import Brief


class Popular:
    """Offers the items that were in over half of past deals. The other rules start from here."""

    def __init__(self, brief: Brief) -> None:
        self.costs, self.shares = brief.costs, brief.history.shares
        self.bundle: Ints = (self.shares > 0.5).astype(np.int64)

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        pass

    def offer(self) -> Ints:
        return self.bundle.copy()


class AllItems(Popular):
    def offer(self) -> Ints:
        return np.ones_like(self.bundle)


class EchoFirst(Popular):
    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        if offered is None:
            self.bundle = bundle


class EchoLast(Popular):
    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        self.bundle = bundle


class EchoBest(Popular):
    best_profit = -np.inf

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        profit = price - float(self.costs @ bundle)
        if profit > self.best_profit:
            self.bundle, self.best_profit = bundle, profit


class Blend(Popular):
    """Follows her last stated wish on each item, unless three in four past deals went the other way."""

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        self.bundle = bundle if offered is None else np.where(bundle != offered, bundle, self.bundle)

    def offer(self) -> Ints:
        return (self.shares > np.where(self.bundle, 0.25, 0.75)).astype(np.int64)
