"""What callers of the Python functions pass, checked and turned into the engine's arrays."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.wording import listed
from negotiation.engine.graph import Graph
from negotiation.engine.similarity import History
from negotiation.engine.threads import one_thread


def utility_graph(values: ArrayLike, pairs: ArrayLike, weights: ArrayLike) -> tuple[Graph, Floats, Floats]:
    """Add up the weights of a pair that is given twice. An item paired with itself gains the weight."""
    values, weights, ends = _numbers("values", values), _numbers("weights", weights), np.asarray(pairs, float)
    if ends.shape != (len(weights), 2) and (ends.size or weights.size):
        raise ValueError(f"pairs must have two items for each of the {len(weights)} weights.")
    graph, terms = _graph(len(values), ends.tobytes())
    sums = np.bincount(terms, weights, graph.count + len(graph.pairs)).astype(float)
    return graph, values + sums[: graph.count], sums[graph.count :]


@lru_cache(maxsize=32)
def _graph(count: int, pairs: bytes) -> tuple[Graph, Ints]:
    """Give the graph, and the item or distinct pair that each weight belongs to.

    Planning takes far longer than solving, so a graph that comes again is remembered.
    """
    ends = np.frombuffer(pairs).reshape(-1, 2)
    if not np.isin(ends, np.arange(count)).all():
        raise ValueError(f"pairs must hold whole numbers from 0 to {count - 1}, which index values.")
    ordered = np.sort(ends.astype(np.int64), axis=1)
    terms, joins = ordered[:, 0].copy(), ordered[:, 0] != ordered[:, 1]
    distinct, positions = np.unique(ordered[joins], axis=0, return_inverse=True)
    terms[joins] = count + positions.ravel()
    return Graph(count, distinct), terms


class CheckedSeller:
    """Stands between a caller's own harness and a seller, who gets copies of well-formed bids."""

    def __init__(self, costs: ArrayLike, purchases: ArrayLike, rounds: int, strategy: str, seed: int | None):
        from negotiation.engine.sellers import STRATEGIES
        from negotiation.engine.sellers.brief import Brief

        costs = _numbers("costs", costs)
        self._count = len(costs)
        if not self._count or costs.min() < 0:
            raise ValueError("costs must have a number of 0 or more for each item. None may be negative.")
        if strategy not in STRATEGIES:
            raise ValueError(f"strategy must be {listed(list(STRATEGIES), 'or')}, not {strategy!r}.")
        if rounds < 1 or rounds != int(rounds):
            raise ValueError("rounds must be a whole number of 1 or more.")
        deals = np.asarray(purchases) if np.size(purchases) else np.zeros((0, self._count))
        with one_thread():
            history = History.of(self._flags("purchases", deals, dimensions=2))
            self._seller = STRATEGIES[strategy](Brief.of(costs, history, int(rounds), seed))

    def observe(self, offered: ArrayLike | None, bundle: ArrayLike, price: float) -> None:
        if not math.isfinite(price):
            raise ValueError("price must be a finite number.")
        answered = None if offered is None else self._flags("offered", offered)
        with one_thread():
            self._seller.observe(answered, self._flags("bundle", bundle), float(price))

    def offer(self) -> Ints:
        with one_thread():
            return self._seller.offer()

    def _flags(self, name: str, given: ArrayLike, dimensions: int = 1) -> Ints:
        flags = np.asarray(given)
        if flags.shape[dimensions - 1 :] != (self._count,) or not ((flags == 0) | (flags == 1)).all():
            rows = ", in a row for each deal" if dimensions == 2 else ""
            raise ValueError(f"{name} must have a 0 or 1 for each of the {self._count} costs{rows}.")
        return flags.astype(np.int64)


def _numbers(name: str, given: ArrayLike) -> Floats:
    numbers = np.array(given, dtype=float)
    if numbers.ndim != 1 or not np.isfinite(numbers).all():
        raise ValueError(f"{name} must be a flat list of finite numbers, with none missing.")
    return numbers
