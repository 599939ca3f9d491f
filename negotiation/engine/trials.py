"""Put sellers before one buyer, and measure what each achieves."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.buyer import Buyer, Habits, Preferences
from negotiation.engine.protocol import Seller, Talks, negotiate


class Outcome(NamedTuple):
    efficiency: float
    profit: float
    rounds: int
    agreed: bool


@dataclass(frozen=True, eq=False)
class Trial:
    """Every seller meets the same buyer with the same luck, so their differences are their own."""

    preferences: Preferences
    habits: Habits
    costs: Floats
    rounds: int
    seed: int
    list_prices: Floats | None = None
    """Given where she can always buy at these instead."""

    @cached_property
    def best_gains(self) -> float:
        return self._gains(self.preferences.best_at(self.costs))

    def efficiency(self, bundle: Ints) -> float:
        """Give the bundle's share of the best possible gains. Where there are none, it is 1."""
        return self._gains(bundle) / self.best_gains if self.best_gains > 0 else 1.0

    def meet(self, seller: Seller) -> Talks:
        buyer = Buyer(self.preferences, self.habits, self.rounds, np.random.default_rng(self.seed))
        return negotiate(Talks(seller, self.costs, self.rounds, self.list_prices), buyer)

    def outcome(self, talks: Talks) -> Outcome:
        rounds = len(talks.offers)
        if talks.deal:
            return Outcome(self.efficiency(talks.deal.bundle), talks.profit(talks.deal), rounds, agreed=True)
        if self.list_prices is None:
            return Outcome(self.efficiency(np.zeros(len(self.costs), dtype=int)), 0.0, rounds, agreed=False)
        return self.at_prices(self.list_prices)._replace(rounds=rounds, agreed=False)

    def at_prices(self, prices: Floats) -> Outcome:
        """Let her take what she likes at fixed prices."""
        basket = self.preferences.best_at(prices)
        return Outcome(self.efficiency(basket), float((prices - self.costs) @ basket), 0, bool(basket.any()))

    def _gains(self, bundle: Ints) -> float:
        return self.preferences.value(bundle) - float(self.costs @ bundle)
