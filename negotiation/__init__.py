"""Bundle negotiation with utility graphs, after Robu and La Poutré (2006)."""

import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from decisionsite.core.arrays import Ints
    from negotiation.engine.graph import Solution
    from negotiation.engine.protocol import Seller

__all__ = ["best_bundle", "seller", "solve_bundle"]


def best_bundle(values: "ArrayLike", pairs: "ArrayLike", weights: "ArrayLike") -> "Ints":
    """Give the 0/1 vector with the greatest sum of its items' values and its pairs' weights.

    It is exact. On a graph so wide that a minute brings no proof, it warns with the gap that is left.

    Examples
    --------
    >>> best_bundle([5, 3, -2, -2], [(0, 1), (1, 2), (1, 3)], [-5, 4, 4]).tolist()
    [0, 1, 1, 1]
    """
    bundle, gap = solve_bundle(values, pairs, weights)
    if gap:
        warnings.warn(f"Time ran out: the best bundle may be worth up to {gap:.6g} more.", stacklevel=2)
    return bundle


def solve_bundle(
    values: "ArrayLike", pairs: "ArrayLike", weights: "ArrayLike", *, time_limit: float = 60
) -> "Solution":
    """Give ``best_bundle``'s answer as ``.bundle``, with the ``.gap`` left after ``time_limit`` seconds."""
    from negotiation.arguments import utility_graph

    graph, item_values, pair_weights = utility_graph(values, pairs, weights)
    return graph.solve(item_values, pair_weights, time_limit)


def seller(
    costs: "ArrayLike",
    purchases: "ArrayLike",
    *,
    rounds: int,
    strategy: str = "bayesian",
    seed: int | None = None,
) -> "Seller":
    """Make a seller for one negotiation of at most ``rounds`` offers. ``purchases`` is deals x items, 0/1.

    Tell him each bid with ``observe(offered, bundle, price)``, and ask for his next bundle with ``offer()``.

    Examples
    --------
    >>> ours = seller([2, 2, 9], [[1, 1, 0], [1, 0, 0], [1, 1, 0]] * 20, rounds=1, seed=0)
    >>> ours.observe(None, [1, 1, 0], 5.0)
    >>> ours.offer().tolist()
    [1, 1, 0]
    """
    from negotiation.arguments import CheckedSeller

    return CheckedSeller(costs, purchases, rounds, strategy, seed)
