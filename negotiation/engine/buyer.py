"""A simulated buyer. She says what she wants and bids truthfully, less a margin that shrinks with time."""

from dataclasses import dataclass

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.graph import Graph


@dataclass(frozen=True)
class Habits:
    reviews: int = 10
    """How many items of an offer she thinks over before she replies."""
    slips: float = 0.05
    """How often she gets one of those wrong."""
    price_noise: float = 0.02
    """How far below her limit she bids at random, as a share of her opening bundle's value."""
    proportional: bool = False
    """Whether her margin is a share of the bundle in hand, and not of her opening bundle."""
    random_opening: bool = False


@dataclass(frozen=True, eq=False)
class Preferences:
    graph: Graph
    values: Floats
    weights: Floats
    references: Floats
    """She asks for an item when it adds more than this to the rest."""
    least_stake: float
    """Her margin is a share of at least this much, however little she opens with."""
    outside_option: float = 0.0
    """The surplus that she can have without negotiating."""

    def value(self, bundle: Ints) -> float:
        return self.graph.worth(bundle, self.values, self.weights)

    def best_at(self, prices: Floats) -> Ints:
        return self.graph.best(self.values - prices, self.weights)


class Buyer:
    def __init__(self, preferences: Preferences, habits: Habits, rounds: int, rng: np.random.Generator):
        self._preferences, self._habits, self._rounds, self._rng = preferences, habits, rounds, rng
        count, pairs = preferences.graph.count, preferences.graph.pairs
        self._weights = np.zeros((count, count))
        self._weights[*pairs.T] = self._weights[*pairs.T[::-1]] = preferences.weights
        self._first_margin, self._last_margin = rng.uniform(0.5, 0.8), rng.uniform(0.02, 0.08)
        self._patience = 2 ** rng.uniform(-1, 1)
        at_random = rng.integers(2, size=count)
        wish = self._settled(at_random)
        self._stake = max(preferences.value(wish), preferences.least_stake)
        self._opening = at_random if habits.random_opening else wish

    def open(self) -> tuple[Ints, float]:
        return self._opening, self._bid(self._opening, 0)

    def reply(self, offered: Ints, step: int) -> tuple[Ints, float]:
        reviewed = self._rng.permutation(len(offered))[: self._habits.reviews]
        bundle = self._revised(offered, reviewed, self._habits.slips)
        return bundle, self._bid(bundle, step)

    def limit(self, bundle: Ints, step: int) -> float:
        """Give the most that she would pay in this round."""
        conceded = (step / self._rounds) ** self._patience
        margin = self._first_margin + (self._last_margin - self._first_margin) * conceded
        value = self._preferences.value(bundle)
        stake = value if self._habits.proportional else self._stake
        return float(value - margin * stake - self._preferences.outside_option)

    def _bid(self, bundle: Ints, step: int) -> float:
        shading = self._habits.price_noise * self._stake * abs(self._rng.normal())
        return max(self.limit(bundle, step) - shading, 0.0)

    def _settled(self, bundle: Ints) -> Ints:
        while True:
            revised = self._revised(bundle, self._rng.permutation(len(bundle)), slips=0)
            if (revised == bundle).all():
                return bundle
            bundle = revised

    def _revised(self, bundle: Ints, reviewed: Ints, slips: float) -> Ints:
        bundle = bundle.copy()
        surplus = self._preferences.values - self._preferences.references
        for item, slip in zip(reviewed, self._rng.random(len(reviewed)) < slips, strict=True):
            bundle[item] = (surplus[item] + self._weights[item] @ bundle > 0) != slip
        return bundle
