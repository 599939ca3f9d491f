"""Which sets of criteria win a weighted vote."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from decisionsite.core.arrays import Ints

MOST_ENUMERATED = 14
"""With more weighted criteria than this, there are too many coalitions to go through them all."""
LARGEST_TRIED = 40


def minimal_coalitions(weights: Ints, needed: int, most: int) -> list[tuple[int, ...]]:
    """List up to ``most`` sets of criteria that reach the needed weight with none to spare.

    >>> minimal_coalitions(np.array([1, 2, 1, 0, 1]), 3, most=10)
    [(0, 1), (1, 2), (1, 4), (0, 2, 4)]
    """
    order = np.argsort(-weights, kind="stable").tolist()
    remaining = np.cumsum(weights[order][::-1])[::-1]

    def completions(first: int, missing: int) -> Iterator[tuple[int, ...]]:
        if missing <= 0:
            yield ()
            return
        # The lightest member joins last, so a set that only then wins has none to spare.
        for place in range(first, len(order)):
            if remaining[place] >= missing:
                for rest in completions(place + 1, missing - weights[order[place]]):
                    yield order[place], *rest

    found = [tuple(sorted(members)) for members in islice(completions(0, needed), most)]
    return sorted(found, key=lambda members: (len(members), members))


def smallest_weights(weights: Ints, needed: int, least_share: float = 0.0) -> tuple[Ints, int]:
    """Give small whole weights, and the weight needed, under which exactly the same coalitions win.

    >>> weights, needed = smallest_weights(np.array([35, 31, 30, 4]), 60)
    >>> weights.tolist(), needed
    ([1, 1, 1, 0], 2)
    """
    weights = weights if least_share else np.minimum(weights, needed)
    weighted = np.flatnonzero(weights)
    if len(weighted) > MOST_ENUMERATED:
        divisor = int(np.gcd.reduce(weights))
        return weights // divisor, -(-needed // divisor)
    members = np.arange(2 ** len(weighted))[:, None] >> np.arange(len(weighted)) & 1
    wins = members @ weights[weighted] >= needed
    # Criteria that are in equally many winning coalitions can stand in for each other.
    swings = (2 * members[wins] - 1).sum(axis=0)
    smallest = np.zeros_like(weights)
    for trial in _trials(weights[weighted], swings):
        totals = members @ trial
        lightest = int(totals[wins].min())
        if totals[~wins].max() < lightest and lightest >= least_share * trial.sum():
            smallest[weighted] = trial
            return smallest, lightest
    return weights, needed


def _trials(weights: Ints, swings: Ints) -> Iterator[Ints]:
    """Yield ever finer roundings of the weights, with equal weights for criteria of equal power."""
    alike = swings[:, None] == swings
    evened = alike @ weights / alike.sum(axis=1) * (swings > 0)
    for largest in (*np.arange(1, LARGEST_TRIED, 0.25), *np.geomspace(LARGEST_TRIED, 10**6, 40)):
        for shares in (evened, swings):
            yield np.rint(shares * largest / shares.max()).astype(np.int64)
