"""The compiled search: simulated annealing on a rule's cuts and whole weights.

Because cuts are nested, an example can be wrong at only one of its two boundaries. So the number of
errors is a sum over boundaries, each of which sees just the categories on either side of it.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from decisionsite.core import compiled
from decisionsite.core.arrays import Floats, Ints
from sorting.engine.ranks import CLEAR, SUPPORT, Examples, Rule

kernel = partial(compiled.kernel, fastmath=True)

HOPELESS = 9.0
"""A move that costs this many temperatures is drawn once in 8,000 times: not worth an exponential."""
WEIGHT_MOVES = np.array(
    [(0, 0, 1), (1, 0, 1), (1, 0, 1), (1, -1, 0), (1, 1, 1), (1, 1, 2), (1, 0, 0), (1, 0, 0)]
)
"""Changes to one weight, another and the needed weight. Changing them together keeps most coalitions."""
GOLDEN = np.uint64(0x9E3779B97F4A7C15)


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


class Schedule(NamedTuple):
    temperatures: Floats
    """One for each sweep over all cuts and weights."""
    losses: Floats
    """Stages x sides x margins: a row's loss by the weight that it has to spare, which is 0 in the middle."""
    layers: int
    """1 for a plain rule, and 2 with a veto."""
    weighted_layers: int
    heaviest: int
    least_share: float
    """The least share of the weight that a majority may be."""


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


@kernel
def anneal(rows: Rows, rule: Rule, schedule: Schedule, rng: np.random.Generator) -> tuple[Rule, Floats]:
    """Move a rule in place. Give the best one met, and the errors at the start and after each sweep."""
    coalitions = _coalitions(rows, rule)
    totals = _totals(coalitions, rule.weights)
    best = Rule(rule.cuts.copy(), rule.weights.copy(), rule.needed.copy())
    sweeps = len(schedule.temperatures)
    errors = np.zeros(sweeps + 1)
    errors[0] = fewest = _errors(rows, rule, totals)
    stakes = rows.counts.copy()
    for sweep in range(sweeps):
        losses = schedule.losses[sweep * len(schedule.losses) // sweeps]
        temperature = schedule.temperatures[sweep]
        for layer in range(schedule.layers):
            # A layer decides only the rows that the other one lets through.
            for row in range(len(stakes)):
                stakes[row] = rows.counts[row] * (totals[1 - layer, row] >= rule.needed[1 - layer])
            _move_cuts(rows, rule, layer, stakes, coalitions[layer], totals[layer], losses, temperature, rng)
            if layer < schedule.weighted_layers:
                groups = _group(coalitions[layer], totals[layer], rows.above, stakes)
                _move_weights(groups, rule, layer, schedule, losses, temperature, rng)
                for row in range(len(stakes)):
                    totals[layer, row] = groups.totals[groups.of_row[row]]
        errors[sweep + 1] = _errors(rows, rule, totals)
        if errors[sweep + 1] <= fewest:
            fewest = errors[sweep + 1]
            best = Rule(rule.cuts.copy(), rule.weights.copy(), rule.needed.copy())
    return best, errors


@kernel
def _coalitions(rows: Rows, rule: Rule) -> Ints:
    """Give, for each layer and row, a bit for each criterion that reaches its cut."""
    coalitions = np.zeros((2, len(rows.counts)), np.int64)
    for layer in range(2):
        for criterion in range(len(rows.levels)):
            for boundary in range(len(rows.starts) - 1):
                for at in range(rows.starts[boundary], rows.starts[boundary + 1]):
                    if rows.ranks[criterion, at] >= rule.cuts[layer, boundary, criterion]:
                        coalitions[layer, rows.order[criterion, at]] |= 1 << criterion
    return coalitions


@kernel
def _totals(coalitions: Ints, weights: Ints) -> Ints:
    totals = np.zeros(coalitions.shape, np.int64)
    for layer in range(2):
        for criterion in range(weights.shape[1]):
            for row in range(coalitions.shape[1]):
                totals[layer, row] += weights[layer, criterion] * (coalitions[layer, row] >> criterion & 1)
    return totals


@kernel
def _errors(rows: Rows, rule: Rule, totals: Ints) -> float:
    errors = rows.unavoidable
    for row in range(len(rows.counts)):
        passes = (totals[SUPPORT, row] >= rule.needed[SUPPORT]) & (totals[CLEAR, row] >= rule.needed[CLEAR])
        errors += rows.counts[row] * (passes != rows.above[row])
    return errors


@kernel
def _move_cuts(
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
            low = cuts[boundary - 1, criterion] if boundary else 0
            high = cuts[boundary + 1, criterion] if boundary + 1 < boundaries else rows.levels[criterion]
            if layer == SUPPORT:
                low = max(low, rule.cuts[CLEAR, boundary, criterion])
            else:
                high = min(high, rule.cuts[SUPPORT, boundary, criterion])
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
            for crossed in range(first, at if new != old else first):
                if min(old, new) <= ranks[crossed] < max(old, new):
                    totals[order[crossed]] += weight if new < old else -weight
                    coalitions[order[crossed]] ^= 1 << criterion


@kernel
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


class Groups(NamedTuple):
    """Rows with the same coalition and side, which no change of weights can tell apart."""

    coalitions: Ints
    totals: Ints
    above: Ints
    stakes: Floats
    of_row: Ints


@kernel
def _group(coalitions: Ints, totals: Ints, above: Ints, stakes: Floats) -> Groups:
    size, bits = len(stakes), 1
    while 1 << bits < 2 * size:
        bits += 1
    found = np.zeros((4, size), np.int64)
    summed, slots, count = np.zeros(size), np.zeros(1 << bits, np.int32), 0
    for row in range(size):
        # Open addressing, since numba's dictionaries are several times slower. Slots count from 1.
        slot = np.int64(np.uint64(2 * coalitions[row] + above[row]) * GOLDEN >> np.uint64(64 - bits))
        while slots[slot] and (
            found[0, slots[slot] - 1] != coalitions[row] or found[2, slots[slot] - 1] != above[row]
        ):
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            found[0, count], found[1, count], found[2, count] = coalitions[row], totals[row], above[row]
            slots[slot] = count = count + 1
        found[3, row] = slots[slot] - 1
        summed[slots[slot] - 1] += stakes[row]
    return Groups(found[0, :count], found[1, :count], found[2, :count], summed[:count], found[3])


@kernel
def _move_weights(
    groups: Groups,
    rule: Rule,
    layer: int,
    schedule: Schedule,
    losses: Floats,
    temperature: float,
    rng: np.random.Generator,
) -> None:
    """Try small changes of the weights, keeping each by the Metropolis rule."""
    weights, size, heaviest = rule.weights[layer], len(groups.stakes), schedule.heaviest
    least_share = schedule.least_share if layer == SUPPORT else 0.0
    total, current = weights.sum(), _loss(groups, losses, rule.needed[layer], 0, 0, 0, 0)
    # The more the rows merge, the cheaper a try is beside a sweep of the cuts.
    for _ in range(len(weights) * min(24, 4 + len(groups.of_row) // max(size, 1))):
        bits = int(rng.random() * 2**40)
        one, other = (bits >> 24) * len(weights) >> 16, (bits >> 8 & 0xFFFF) * len(weights) >> 16
        step = (1 + (heaviest // 6 >> 2 * (bits & 3))) * (1 if bits & 4 else -1)
        move = bits >> 3 & 7
        change, other_change = step * WEIGHT_MOVES[move, 0], step * WEIGHT_MOVES[move, 1] * (one != other)
        needed, new_total = rule.needed[layer] + step * WEIGHT_MOVES[move, 2], total + change + other_change
        if not (
            0 <= weights[one] + change <= heaviest
            and 0 <= weights[other] + other_change <= heaviest
            and max(1, least_share * new_total) <= needed <= new_total
        ):
            continue
        loss = _loss(groups, losses, needed, one, change, other, other_change)
        rise = (loss - current) / temperature
        if rise <= 0 or (rise < HOPELESS and rng.random() < np.exp(-rise)):
            weights[one] += change
            weights[other] += other_change
            current, total, rule.needed[layer] = loss, new_total, needed
            for group in range(size):
                members = groups.coalitions[group]
                groups.totals[group] += change * (members >> one & 1) + other_change * (members >> other & 1)


@kernel
def _loss(
    groups: Groups, losses: Floats, needed: int, one: int, change: int, other: int, other_change: int
) -> float:
    loss, shift = 0.0, losses.shape[1] // 2 - needed
    for group in range(len(groups.stakes)):
        members = groups.coalitions[group]
        total = groups.totals[group] + change * (members >> one & 1) + other_change * (members >> other & 1)
        loss += groups.stakes[group] * losses[np.uint64(groups.above[group]), np.uint64(total + shift)]
    return loss
