"""A utility graph: which items interact, and the best bundle for any values on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints
from negotiation.engine.elimination import Plan, eliminate, make_plan

QUICK_ITEMS, QUICK_CELLS = 120, 2**16
"""Up to here, eliminating every item is quicker than first settling the obvious ones."""
MAX_CELLS = 2**23
"""About 150 MB of tables. Past it, the integer program takes over."""
TIME_LIMIT = 60.0


class Solution(NamedTuple):
    bundle: Ints
    gap: float
    """How much more the best bundle could be worth. Zero is a proof that this is the best."""


@dataclass(frozen=True, eq=False)
class Graph:
    """Items 0 to ``count`` - 1 and distinct pairs of them. It plans once, so keep it to solve again."""

    count: int
    pairs: Ints

    def terms(self, bundles: Ints) -> Floats:
        """Tell which items, and then which pairs, a bundle holds (or each row of a matrix of bundles)."""
        both = bundles[..., self.pairs[:, 0]] * bundles[..., self.pairs[:, 1]]
        return np.concatenate([bundles, both], axis=-1, dtype=float)

    def worth(self, bundle: Ints, values: Floats, weights: Floats) -> float:
        return float(self.terms(bundle) @ np.concatenate([values, weights]))

    def pull(self, weights: Floats, held: Floats | Ints | Bools) -> Floats:
        """Give what each item gains from its pairs with the items that are held."""
        gains = weights[:, None] * held[self.pairs[:, ::-1]]
        return np.bincount(self.pairs.ravel(), gains.ravel(), self.count).astype(float)

    def best(self, values: Floats, weights: Floats) -> Ints:
        """Give the bundle of greatest worth.

        Examples
        --------
        >>> graph = Graph(4, np.array([[0, 1], [1, 2], [1, 3]]))
        >>> graph.best(np.array([7.0, 5, 0, 0]) - 2, np.array([-5.0, 4, 4])).tolist()
        [0, 1, 1, 1]
        """
        return self.solve(values, weights).bundle

    def solve(self, values: Floats, weights: Floats, time_limit: float = TIME_LIMIT) -> Solution:
        if self.count <= QUICK_ITEMS and self.quick_plan:
            return Solution(eliminate(self.quick_plan, values, weights), 0.0)
        taken, undecided = self._settle(values, weights)
        inside = undecided[self.pairs].all(axis=1)
        rest = Graph(int(undecided.sum()), (np.cumsum(undecided) - 1)[self.pairs[inside]])
        rest_values = (values + self.pull(weights, taken))[undecided]
        bundle = taken.astype(np.int64)
        if plan := make_plan(rest.count, rest.pairs, MAX_CELLS):
            bundle[undecided], gap = eliminate(plan, rest_values, weights[inside]), 0.0
        else:
            bundle[undecided], gap = integer_program(rest_values, rest.pairs, weights[inside], time_limit)
        return Solution(bundle, gap)

    @cached_property
    def quick_plan(self) -> Plan | None:
        return make_plan(self.count, self.pairs, QUICK_CELLS)

    def _settle(self, values: Floats, weights: Floats) -> tuple[Bools, Bools]:
        """Take or drop each item whose gain has one sign whatever its undecided neighbours do."""
        taken, undecided = np.zeros(self.count, dtype=bool), np.ones(self.count, dtype=bool)
        while True:
            certain = values + self.pull(weights, taken)
            take = undecided & (certain + self.pull(np.minimum(weights, 0), undecided) > 0)
            drop = undecided & (certain + self.pull(np.maximum(weights, 0), undecided) <= 0)
            if not (take | drop).any():
                return taken, undecided
            taken |= take
            undecided &= ~(take | drop)


def integer_program(values: Floats, pairs: Ints, weights: Floats, time_limit: float) -> Solution:
    """Solve with HiGHS, where a further variable stands for holding both items of each pair."""
    from scipy import sparse
    from scipy.optimize import Bounds, LinearConstraint, milp

    count = len(values)
    variables = sparse.eye_array(count + len(pairs), format="csr")
    first, second, both = variables[pairs[:, 0]], variables[pairs[:, 1]], variables[count:]
    # A reward needs only its ceiling, and a penalty only its floor.
    rewards, penalties = np.flatnonzero(weights > 0), np.flatnonzero(weights < 0)
    ceilings = sparse.vstack([(both - first)[rewards], (both - second)[rewards]])
    floors = (first + second - both)[penalties]
    gains = np.concatenate([values, weights])
    unit = np.abs(gains).mean()  # The solver's tolerances are absolute.
    found = milp(
        -gains / unit,
        constraints=[LinearConstraint(ceilings, ub=0), LinearConstraint(floors, ub=1)],
        integrality=np.arange(len(gains)) < count,
        bounds=Bounds(0, 1),
        options={"time_limit": time_limit, "mip_rel_gap": 0},
    )
    bundle = (np.zeros(count) if found.x is None else found.x[:count].round()).astype(np.int64)
    if found.success:
        return Solution(bundle, 0.0)
    ceiling = gains.clip(min=0).sum()
    if found.mip_dual_bound is not None:
        ceiling = min(ceiling, -found.mip_dual_bound * unit)
    return Solution(bundle, float(ceiling - Graph(count, pairs).worth(bundle, values, weights)))
