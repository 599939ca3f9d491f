"""The linear programme that weighs the criteria once the profiles are fixed."""

import math
from collections.abc import Sequence

import numpy as np
import pulp

from decisionsite.core.arrays import Bools, Ints

MARGIN = 1e-4
"""How far a losing coalition stays under the threshold, when the weights sum to 1."""
SCALE = 1_441_440
"""Rounding at this scale moves a coalition by less than half the margin, and small fractions not at all."""


def best_weights(
    winners: Bools, losers: Bools, least_share: float = 0.0, winner_cost: float = 1.0
) -> tuple[Ints, int]:
    """Weigh the criteria so that coalitions (rows) that should win or lose miss by the least in all."""
    problem = pulp.LpProblem("weights", pulp.LpMinimize)
    weights = [problem.add_variable(f"w{criterion}", 0, 1) for criterion in range(winners.shape[1])]
    threshold = problem.add_variable("threshold", max(least_share, MARGIN), 1)
    problem += pulp.lpSum(weights) == 1
    problem += threshold <= 1  # Keeps the threshold in the programme when there are no coalitions.
    costs: list[pulp.LpAffineExpression] = []
    for should_win, coalitions in ((True, winners), (False, losers)):
        for members, count in zip(*np.unique(coalitions, axis=0, return_counts=True), strict=True):
            miss = problem.add_variable(f"miss{len(costs)}", 0)
            total = pulp.lpSum(weights[criterion] for criterion in np.flatnonzero(members))
            problem += total + miss >= threshold if should_win else total - miss <= threshold - MARGIN
            costs.append(int(count) * (winner_cost if should_win else 1) * miss)
    problem.setObjective(pulp.lpSum(costs))
    problem.solve(pulp.HiGHS(msg=False))
    return whole_weights([weight.value() for weight in weights], threshold.value(), least_share)


def whole_weights(shares: Sequence[float], threshold: float, least_share: float = 0.0) -> tuple[Ints, int]:
    """Scale a programme's weights and threshold to whole numbers under which the same coalitions win."""
    weights = np.rint(np.multiply(shares, SCALE)).astype(np.int64)
    total = int(weights.sum())
    needed = math.ceil((threshold - MARGIN / 2) * SCALE)
    return weights, min(max(needed, math.ceil(least_share * total), 1), total)
