"""The figures by which assignments are compared."""

import math

import numpy as np

from assignment.engine.problem import UNLISTED, WAITING, Problem
from assignment.result import Tally
from decisionsite.core.arrays import Floats, Ints


def tally(problem: Problem, placed: Ints, previous: Ints | None = None) -> Tally:
    ranks, loads = problem.ranks_of(placed), problem.loads(placed)
    counts = np.bincount(ranks[ranks != WAITING], minlength=problem.highest_rank + 1).tolist()
    quarters = np.array_split(ranks == 1, 4)
    return Tally(
        total_distance=int(problem.distances[ranks].sum()),
        by_rank=counts[1:],
        unlisted=counts[UNLISTED],
        waiting=len(ranks) - sum(counts),
        moved=0 if previous is None else int(((previous != WAITING) & (previous != placed)).sum()),
        first_choices_by_quarter=[int(quarter.sum()) / max(len(quarter), 1) for quarter in quarters],
        loads=loads.round(9).tolist(),
        unevenness=_unevenness(loads, problem.supervisors.capacities),
    )


def _unevenness(loads: Floats, capacities: Floats) -> float:
    loads, capacities = loads[capacities > 0], capacities[capacities > 0]
    if not len(loads):
        return 0.0
    deviations = loads / capacities - loads.sum() / capacities.sum()
    return round(math.sqrt(np.average(deviations**2, weights=capacities)), 9)
