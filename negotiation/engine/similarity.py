"""Item-based collaborative filtering: how alike two items are in who buys them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from decisionsite.core.arrays import Floats, Ints

FEWEST_ITEMS_FOR_SIZE = 6
"""With fewer items, a liking for large baskets cannot be told from one or two real pairs."""
SIZE_WITNESSES = 60
"""The effect of basket size is measured on the items that follow it most closely."""
UNEVENNESS = 1.25
"""A few large baskets weigh heavily, so chance correlations are wider than 1 / sqrt(baskets)."""


@dataclass(frozen=True, eq=False)
class History:
    """All that is used of past purchases."""

    baskets: int
    together: Ints
    """How many baskets hold each two items. The diagonal counts each item alone."""

    @classmethod
    def of(cls, purchases: Ints) -> "History":
        held = purchases.astype(float)
        return cls(len(held), (held.T @ held).astype(np.int64))

    @property
    def bought(self) -> Ints:
        return self.together.diagonal()

    @property
    def shares(self) -> Floats:
        return self.bought / max(self.baskets, 1)

    def expected(self) -> Floats:
        """Give how many baskets would hold each two items if they were unrelated."""
        return np.outer(self.bought, self.shares)


def correlation(history: History) -> Floats:
    """Give the similarity of Robu and La Poutré (2006), which is Pearson's r of two 0/1 columns.

    Examples
    --------
    >>> correlation(History.of(np.array([[1, 1, 0], [0, 0, 1], [1, 1, 0], [0, 0, 1]])))[0].tolist()
    [1.0, 1.0, -1.0]
    """
    products = history.expected()
    return _normalised(np.subtract(history.together, products, out=products))


def cosine(history: History) -> Floats:
    return _normalised(history.together.astype(float))


def partial(history: History) -> Floats:
    """Give the correlation that is left once all other items, and the basket's size, are allowed for."""
    from scipy.linalg import inv

    matrix = correlation(history)
    loadings = _size_loadings(matrix, history.shares)
    # The ridge steadies the inverse where there are few baskets for each item.
    np.fill_diagonal(matrix, 1.02 + 2 * len(matrix) / max(history.baskets, 1))
    # The transpose is the same matrix, in the order in which LAPACK can invert it without a copy.
    matrix = _normalised(inv(matrix.T, overwrite_a=True, check_finite=False).T)
    matrix *= -1
    effects = _size_effects(matrix, loadings)
    matrix -= np.outer(effects, effects)
    np.fill_diagonal(matrix, 1)
    return matrix.clip(-1, 1, out=matrix)


MEASURES: dict[str, Callable[[History], Floats]] = {
    "partial": partial,
    "correlation": correlation,
    "cosine": cosine,
}


def strongest_pairs(similarity: Floats, history: History, most: int, min_together: int = 0) -> Ints:
    """Give the pairs of greatest absolute similarity, strongest first.

    Substitutes are seldom bought together, so a negative pair meets the minimum with the count that chance
    would have given it.
    """
    enough = (history.together >= min_together) | ((similarity < 0) & (history.expected() >= min_together))
    cells = np.flatnonzero(np.triu(enough, 1))
    strength = np.abs(similarity.ravel()[cells])
    if 0 < most < len(cells):
        contenders = strength >= np.partition(strength, -most)[-most]
        cells, strength = cells[contenders], strength[contenders]
    # Rounding keeps the order of equal pairs the same on every machine.
    ranked = cells[np.argsort(-strength.round(12), kind="stable")[:most]]
    return np.column_stack(np.divmod(ranked, len(similarity)))


def chance_level(history: History) -> float:
    """Give the correlation that about one pair in all would reach if no items were related."""
    pairs = len(history.together) * (len(history.together) - 1) / 2
    return float(UNEVENNESS * np.sqrt(2 * np.log(max(pairs, 10)) / max(history.baskets, 1)))


def _normalised(products: Floats) -> Floats:
    """Scale to a diagonal of ones, in place. An item that never varies is like no other."""
    lengths = np.sqrt(products.diagonal().clip(min=0))
    lengths[lengths < 1e-6] = np.inf
    products /= lengths
    products /= lengths[:, None]
    np.fill_diagonal(products, 1)
    return products


def _size_loadings(correlations: Floats, shares: Floats) -> Floats:
    """Give how closely each item follows the number of other items in the basket."""
    spreads = np.sqrt(shares * (1 - shares))
    with_size = correlations @ spreads
    size_of_rest = np.sqrt((spreads @ with_size - 2 * spreads * with_size + spreads**2).clip(min=1e-9))
    loadings: Floats = ((with_size - spreads) / size_of_rest).clip(0, 0.95)
    return loadings / np.sqrt(1 - loadings**2)


def _size_effects(partials: Floats, loadings: Floats) -> Floats:
    """Give numbers whose products are what large baskets add to each pair.

    Real pairs are few, so medians ignore them. The loadings give a first guess, which is then polished.
    """
    witnesses = np.argsort(-loadings)[:SIZE_WITNESSES]
    witnesses = witnesses[loadings[witnesses] > 0]
    if len(witnesses) < FEWEST_ITEMS_FOR_SIZE:
        return np.zeros(len(loadings))
    seen = partials[:, witnesses]
    seen[witnesses, np.arange(len(witnesses))] = np.nan
    strength = np.nanmedian(seen[witnesses] / np.outer(loadings[witnesses], loadings[witnesses]))
    guess = effects = loadings * np.sqrt(max(strength, 1e-12))
    for _ in range(3):
        effects = (effects + np.nanmedian(seen / effects[witnesses], axis=1).clip(0, 2 * guess)) / 2
    return np.asarray(effects)
