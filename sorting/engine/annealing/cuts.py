"""Move a rule's cuts, with its weights held."""

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import loose_kernel, shared_with_kernels
from sorting.engine.annealing.schedule import HOPELESS
from sorting.engine.ranks import CLEAR, SUPPORT, Rule
from sorting.engine.rows import Rows


@loose_kernel
def move_cuts(
    rows: Rows,
    rule: Rule,
    layer: int,
    stakes: Floats,
    coalitions: Ints,
    totals: Ints,
    losses: Floats,
    temperature: float,
    rng: np.random.Generator,
) -> None:
    """Redraw each cut in turn. One pass over a sorted column gives the loss of all its possible cuts."""
    cuts, boundaries = rule.cuts[layer], len(rows.starts) - 1
    shift = losses.shape[1] // 2 - rule.needed[layer]
    for criterion in range(len(rows.levels)):
        order, ranks = rows.order[criterion], rows.ranks[criterion]
        weight = rule.weights[layer, criterion]
        costs = np.empty(rows.levels[criterion] + 1)
        for boundary in range(boundaries):
            old = cuts[boundary, criterion]
            low, high = allowed_cuts(rule, layer, boundary, criterion, rows.levels[criterion])
            at, end = rows.starts[boundary], rows.starts[boundary + 1]
            while at < end and ranks[at] < low:
                at += 1
            first, cost = at, 0.0
            costs[low] = cost
            for rank in range(low, high):
                while at < end and ranks[at] == rank:
                    row = order[at]
                    without = totals[row] + shift - weight * (rank >= old)
                    # A criterion without weight is placed as if it had some, ready to be given it.
                    side, aided = rows.above[row], np.uint64(without + max(weight, 1))
                    cost += stakes[row] * (losses[side, np.uint64(without)] - losses[side, aided])
                    at += 1
                costs[rank + 1] = cost
            new = cuts[boundary, criterion] = _draw(costs, low, high, temperature, rng.random())
            # The rows between the old cut and the new one gain this criterion, or lose it.
            for crossed in range(first, at if new != old else first):
                if min(old, new) <= ranks[crossed] < max(old, new):
                    totals[order[crossed]] += weight if new < old else -weight
                    coalitions[order[crossed]] ^= 1 << criterion


@shared_with_kernels
def allowed_cuts(rule: Rule, layer: int, boundary: int, criterion: int, levels: int) -> tuple[int, int]:
    """Give the lowest and highest cut that keep the boundaries in order, and each veto under its limit."""
    low = rule.cuts[layer, boundary - 1, criterion] if boundary else 0
    high = rule.cuts[layer, boundary + 1, criterion] if boundary + 1 < rule.cuts.shape[1] else levels
    if layer == SUPPORT:
        return max(low, rule.cuts[CLEAR, boundary, criterion]), high
    return low, min(high, rule.cuts[SUPPORT, boundary, criterion])


@loose_kernel
def _draw(costs: Floats, low: int, high: int, temperature: float, chance: float) -> int:
    """Draw an index from low to high with odds of exp(-cost / temperature), overwriting the costs."""
    least, total = costs[low], 0.0
    for index in range(low, high + 1):
        least = min(least, costs[index])
    for index in range(low, high + 1):
        if costs[index] < least + HOPELESS * temperature:
            total += np.exp((least - costs[index]) / temperature)
        costs[index] = total
    while low < high and costs[low] <= chance * total:
        low += 1
    return low
