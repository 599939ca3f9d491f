"""The seller of Robu and La Poutré (2006). The slides give no rates, so these are this project's."""

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.sellers.brief import Brief

BASE_RATE, BONUS_RATE = 0.2, 0.4
"""Every bid moves the tables by the first. One that ranks high among her bids adds up to the second."""
STARTING_SHARE = 0.03
"""Each entry starts at this share of the mean cost."""


class Multiplicative:
    """Keeps a table for each item and pair, with an entry for each on/off setting of its items."""

    def __init__(self, brief: Brief) -> None:
        self._costs, self._graph = brief.costs, brief.graph
        unit = float(brief.costs.mean()) or 1.0
        self._items = np.tile(unit * (STARTING_SHARE + np.array([0, 1])), (self._graph.count, 1))
        self._pairs = np.full((len(self._graph.pairs), 4), unit * STARTING_SHARE)
        self._profits: list[float] = []

    def observe(self, offered: Ints | None, bundle: Ints, price: float) -> None:
        profit = price - float(self._costs @ bundle)
        beaten_by = np.mean(np.array(self._profits) > profit) if self._profits else 0.5
        self._profits.append(profit)
        rate = BASE_RATE + BONUS_RATE / (1 + np.exp(8 * (beaten_by - 0.5)))
        _reinforce(self._items, bundle, rate)
        first, second = bundle[self._graph.pairs.T]
        _reinforce(self._pairs, 2 * first + second, rate)

    def offer(self) -> Ints:
        neither, only_second, only_first, both = self._pairs.T
        alone = np.column_stack([only_first - neither, only_second - neither])
        values = self._items[:, 1] - self._items[:, 0] - self._costs
        values += np.bincount(self._graph.pairs.ravel(), alone.ravel(), len(values))
        return self._graph.best(values, both - only_first - only_second + neither)


def _reinforce(tables: Floats, settings: Ints, rate: float) -> None:
    tables *= np.where(np.arange(tables.shape[1]) == settings[:, None], 1 + rate, 1 - rate)
