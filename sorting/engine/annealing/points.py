"""Move a rule's whole weights, with its cuts held."""

from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import inlined, loose_kernel
from sorting.engine.annealing.schedule import HOPELESS, Schedule
from sorting.engine.ranks import SUPPORT, Rule

WEIGHT_MOVES = np.array(
    [(0, 0, 1), (1, 0, 1), (1, 0, 1), (1, -1, 0), (1, 1, 1), (1, 1, 2), (1, 0, 0), (1, 0, 0)]
)
"""Changes to one weight, another and the needed weight. Changing them together keeps most coalitions."""
EMPTY = -1
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
"""2^64 over the golden ratio, which spreads similar keys over a hash table."""


class Groups(NamedTuple):
    """Rows with the same coalition and side, which no change of weights can tell apart."""

    coalitions: Ints
    totals: Ints
    above: Ints
    stakes: Floats
    of_row: Ints


class Move(NamedTuple):
    """Changes to the weights of two criteria, and the weight that is then needed."""

    one: int
    change: int
    other: int
    other_change: int
    needed: int


@loose_kernel
def group_rows(coalitions: Ints, totals: Ints, above: Ints, stakes: Floats) -> Groups:
    size, bits = len(stakes), 1
    while 1 << bits < 2 * size:
        bits += 1
    keys, first_rows, of_row = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    summed, slots, count = np.zeros(size), np.full(1 << bits, EMPTY, np.int32), 0
    for row in range(size):
        # Open addressing, since numba's dictionaries are several times slower.
        key = 2 * coalitions[row] + above[row]
        slot = np.int64(np.uint64(key) * GOLDEN >> np.uint64(64 - bits))
        while slots[slot] != EMPTY and keys[slots[slot]] != key:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] == EMPTY:
            slots[slot], keys[count], first_rows[count] = count, key, row
            count += 1
        of_row[row] = slots[slot]
        summed[slots[slot]] += stakes[row]
    return Groups(keys[:count] >> 1, totals[first_rows[:count]], keys[:count] & 1, summed[:count], of_row)


@loose_kernel
def move_weights(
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
    total, current = weights.sum(), _loss(groups, losses, Move(0, 0, 0, 0, rule.needed[layer]))
    # The more the rows merge, the cheaper a try is beside a sweep of the cuts.
    for _ in range(len(weights) * min(24, 4 + len(groups.of_row) // max(size, 1))):
        move = _propose(rng.random(), len(weights), heaviest, rule.needed[layer])
        new_total = total + move.change + move.other_change
        if not (
            0 <= weights[move.one] + move.change <= heaviest
            and 0 <= weights[move.other] + move.other_change <= heaviest
            and max(1, least_share * new_total) <= move.needed <= new_total
        ):
            continue
        loss = _loss(groups, losses, move)
        rise = (loss - current) / temperature
        if rise <= 0 or (rise < HOPELESS and rng.random() < np.exp(-rise)):
            weights[move.one] += move.change
            weights[move.other] += move.other_change
            current, total, rule.needed[layer] = loss, new_total, move.needed
            for group in range(size):
                groups.totals[group] += _gain(groups.coalitions[group], move)


@loose_kernel
def _propose(chance: float, criteria: int, heaviest: int, needed: int) -> Move:
    """Cut one random number into two criteria, a kind of move, and a step's size and sign."""
    bits = int(chance * 2**40)
    one, other = (bits >> 24) * criteria >> 16, (bits >> 8 & 0xFFFF) * criteria >> 16
    kind = bits >> 3 & 7
    step = (1 + (heaviest // 6 >> 2 * (bits & 3))) * (1 if bits & 4 else -1)
    change, other_change = step * WEIGHT_MOVES[kind, 0], step * WEIGHT_MOVES[kind, 1] * (one != other)
    return Move(one, change, other, other_change, needed + step * WEIGHT_MOVES[kind, 2])


@inlined
def _gain(coalition: int, move: Move) -> int:
    return move.change * (coalition >> move.one & 1) + move.other_change * (coalition >> move.other & 1)


@loose_kernel
def _loss(groups: Groups, losses: Floats, move: Move) -> float:
    loss, shift = 0.0, losses.shape[1] // 2 - move.needed
    for group in range(len(groups.stakes)):
        total = groups.totals[group] + _gain(groups.coalitions[group], move)
        loss += groups.stakes[group] * losses[np.uint64(groups.above[group]), np.uint64(total + shift)]
    return loss
