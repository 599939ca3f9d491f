"""Where buyers come from: the market of Robu and La Poutré (2006), or one fitted to real purchases."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.buyer import Preferences
from negotiation.engine.graph import Graph
from negotiation.engine.similarity import History
from negotiation.engine.tastes import learn_graph, learn_tastes

RECORDING_ERRORS = 0.02
FITTING_BUYERS, FITTING_STEPS = 2000, 8
LEAST_EVIDENCE = 2.0
"""In standard errors. A fitted market treats its pairs as true, so it leaves out the doubtful ones."""


@dataclass(frozen=True)
class Recipe:
    """A random market. The slides give the first four; the rest are this project's choices."""

    items: int = 50
    pairs: int = 75
    substitutes: float = 1 / 3
    spread: float = 3.0
    """The standard deviation of values, whose mean is 1."""
    shared_pairs: float = 0.8
    """The chance that a pair matters to one buyer."""
    cost_level: float = 1.0
    reference_level: float = 1.0
    flat: bool = False
    """Whether all costs and reference prices are the same, so that she asks for just what is best."""


@dataclass(frozen=True, eq=False)
class RandomMarket:
    recipe: Recipe
    graph: Graph
    signs: Floats
    costs: Floats

    @classmethod
    def draw(cls, recipe: Recipe, rng: np.random.Generator) -> "RandomMarket":
        possible = np.column_stack(np.triu_indices(recipe.items, 1))
        pairs = rng.choice(possible, recipe.pairs, replace=False)
        signs = np.where(np.arange(recipe.pairs) < round(recipe.pairs * recipe.substitutes), -1.0, 1.0)
        shares = np.ones(recipe.items) if recipe.flat else rng.uniform(0, 2, recipe.items)
        return cls(
            recipe, Graph(recipe.items, pairs), signs, shares * recipe.cost_level * (1 + recipe.spread)
        )

    def buyer(self, rng: np.random.Generator) -> Preferences:
        [values], [weights] = self._draw_values(1, rng)
        unit = 1 + self.recipe.spread
        reference = unit * self.recipe.reference_level * rng.uniform(0.5, 1)
        references = self.costs if self.recipe.flat else np.full(len(values), reference)
        return Preferences(self.graph, values, weights, references, least_stake=unit)

    def past_deals(self, deals: int, rng: np.random.Generator) -> Ints:
        """Record earlier buyers' best bundles, with a few errors. They owe nothing to the seller on trial."""
        values, weights = self._draw_values(deals, rng)
        best = np.array(list(map(self.graph.best, values - self.costs, weights)))
        return np.where(rng.random(best.shape) < RECORDING_ERRORS, 1 - best, best)

    def _draw_values(self, buyers: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        values = rng.normal(1, self.recipe.spread, (buyers, self.recipe.items))
        sizes = np.abs(rng.normal(1, self.recipe.spread, (buyers, self.recipe.pairs)))
        return values, self.signs * sizes * (rng.random(sizes.shape) < self.recipe.shared_pairs)


@dataclass(frozen=True, eq=False)
class FittedMarket:
    """Buyers who, left to shop at list prices, buy each item about as often as the real ones did."""

    graph: Graph
    costs: Floats
    prices: Floats
    spreads: Floats
    means: Floats
    weights: Floats

    @classmethod
    def fit(
        cls, history: History, costs: Floats, prices: Floats, spread: float, rng: np.random.Generator
    ) -> "FittedMarket":
        """Fit it. Baskets do not reveal money, so ``spread`` says how buyers differ, as a share of price."""
        tastes = learn_tastes(history, learn_graph(history, LEAST_EVIDENCE))
        graph, spreads = tastes.graph, spread * prices.clip(min=(prices.mean() or 1) / 100)
        weights = tastes.weights * spreads[graph.pairs].min(axis=1)
        whims = spreads * rng.normal(size=(FITTING_BUYERS, graph.count))
        surplus = spreads * tastes.appeal
        target = ndtri((history.bought + 1) / (history.baskets + 2))
        for _ in range(FITTING_STEPS):
            bought = np.sum([graph.best(surplus + whim, weights) for whim in whims], axis=0)
            # Half a step, as an item's partners move with it.
            surplus += spreads * (target - ndtri((bought + 1) / (FITTING_BUYERS + 2))) / 2
        return cls(graph, costs, prices, spreads, prices + surplus, weights)

    def buyer(self, rng: np.random.Generator) -> Preferences:
        """Draw a customer: someone who would buy something at list prices, and still may."""
        while True:
            values = rng.normal(self.means, self.spreads)
            buyer = Preferences(self.graph, values, self.weights, self.prices, float(self.prices.mean()))
            basket = buyer.best_at(self.prices)
            if basket.any():
                return replace(buyer, outside_option=buyer.value(basket) - float(self.prices @ basket))

    def past_deals(self, deals: int, rng: np.random.Generator) -> Ints:
        surpluses = rng.normal(self.means - self.prices, self.spreads, (deals, self.graph.count))
        return np.array([self.graph.best(surplus, self.weights) for surplus in surpluses])
