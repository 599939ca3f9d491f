"""The examples as the searches count them.

Because cuts are nested, an example can be wrong at only one of its two boundaries. So the number of
errors is a sum over boundaries, each of which sees just the categories on either side of it.
"""

from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from sorting.engine.ranks import Examples


class Rows(NamedTuple):
    """The distinct examples on either side of each boundary, one boundary after another."""

    starts: Ints
    """Where each boundary's rows begin, and the last one's end."""
    counts: Floats
    above: Ints
    """1 for a row that should pass its boundary, and 0 for one that should fail."""
    order: Ints
    """For each criterion, each boundary's rows by rising rank."""
    ranks: Ints
    """The ranks in that order."""
    levels: Ints
    unavoidable: float
    """The errors among equal examples, which every rule makes."""


def rows_of(examples: Examples) -> Rows:
    """Merge equal examples. Those on opposite sides cancel, since one is wrong whatever the rule."""
    whole_rows = examples.ranks.view(f"V{examples.ranks[0].nbytes}").ravel()
    _, first, kinds = np.unique(whole_rows, return_index=True, return_inverse=True)
    size = examples.boundaries + 1
    tally = np.bincount(kinds * size + examples.categories, minlength=len(first) * size).reshape(-1, size)
    net = np.diff(tally, axis=1).T
    boundaries, kept = np.nonzero(net)
    ranks = np.ascontiguousarray(examples.ranks[first[kept]].T)
    order = np.argsort(boundaries * examples.levels.max() + ranks, axis=1, kind="stable")
    return Rows(
        starts=np.searchsorted(boundaries, np.arange(size)),
        counts=np.abs(net[boundaries, kept]).astype(np.float64),
        above=(net[boundaries, kept] > 0).astype(np.uint8),
        order=order.astype(np.uint32),
        ranks=np.take_along_axis(ranks, order, axis=1),
        levels=examples.levels,
        # A rule that nobody passes is wrong on every row above, and on all but the worst category's examples.
        unavoidable=float(np.count_nonzero(examples.categories) - net[net > 0].sum()),
    )
