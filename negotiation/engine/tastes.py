"""What past baskets say about the typical buyer, in units of how much buyers differ on an item."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from decisionsite.core.arrays import Floats, Ints
from negotiation.engine.graph import Graph
from negotiation.engine.similarity import History, partial, strongest_pairs

PAIRS_PER_ITEM = 1.7


@dataclass(frozen=True, eq=False)
class Tastes:
    """A probit model: she buys an item if its appeal, its pairs and her own N(0, 1) whim sum to over 0."""

    graph: Graph
    appeal: Floats
    weights: Floats


def learn_graph(history: History, least_evidence: float = 0) -> Graph:
    """Keep the strongest pairs, as far as the graph stays quick to solve. Evidence is in standard errors.

    A seller asks for none: her bids can correct a false pair, but cannot supply a missing one.
    """
    similarity = partial(history)
    count = len(similarity)
    pairs = strongest_pairs(similarity, history, round(PAIRS_PER_ITEM * count), min_together=2)
    evidence = np.abs(similarity[*pairs.T]) * np.sqrt(history.baskets)
    graph = Graph(count, pairs[evidence >= least_evidence])
    while len(graph.pairs) and not graph.quick_plan:
        graph = Graph(count, graph.pairs[: len(graph.pairs) * 9 // 10])
    return graph


def learn_tastes(history: History, graph: Graph) -> Tastes:
    shares = (history.bought + 1) / (history.baskets + 2)
    spreads = np.sqrt(shares * (1 - shares))
    first, second = graph.pairs.T
    covariances = partial(history)[first, second] * spreads[first] * spreads[second]

    def lift(item: Ints, other: Ints) -> Floats:
        """Give how far holding the other moves the item's probit."""
        edge = 2 / (history.baskets + 5)
        with_other = (shares[item] + covariances / shares[other]).clip(edge, 1 - edge)
        without = (shares[item] - covariances / (1 - shares[other])).clip(edge, 1 - edge)
        return np.asarray(ndtri(with_other) - ndtri(without))

    weights = (lift(first, second) + lift(second, first)) / 2
    blur = np.sqrt(1 + graph.pull(weights**2, spreads**2))
    return Tastes(graph, ndtri(shares) * blur - graph.pull(weights, shares), weights)
