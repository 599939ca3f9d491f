"""The recommended policy's step: send a batch to the best bet, less any tests that are worth their cost.

It is a heuristic, without a proof. The constants here, in ``pooling`` and in ``beliefs`` were tuned for
the score, on seeds that the benchmarks do not use.
"""

import math

import numpy as np

from bandits.engine.beliefs import DRIFTS, RETURNS, Beliefs, Rate
from bandits.engine.outlook import (
    Outlook,
    belief,
    chance_above,
    expected_excess,
    expected_losses,
    floor_for,
    floor_under,
    look_at,
)
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel

EAGERNESS = 0.45
"""The share of a stake that doubling an arm's evidence is taken to win."""
LEAST_TEST_COST = 0.01
"""Added to what a test loses against the best bet, so that a near tie does not make tests look free."""
STALE_AT = 0.35
"""Knowledge is taken to last until drift has added this share to its variance."""
PORTION = 0.1
"""Tests are dealt out in portions of this share of the arm's evidence."""


def next_split(
    beliefs: Beliefs, cost: Floats, alpha: float, quality_weight: float, size: int, ahead: int
) -> tuple[Ints, int]:
    """Give each arm's messages in the next batch, and the best bet, with ``ahead`` more to come after it."""
    by_cost = np.argsort(cost, kind="stable")
    outlook = look_at(beliefs, np.array(cost), by_cost, float(alpha), float(quality_weight))
    by_rank, bet = split(beliefs, outlook, by_cost, size, ahead)
    return by_rank[np.argsort(by_cost)], int(by_cost[bet])


@kernel
def split(beliefs: Beliefs, outlook: Outlook, by_cost: Ints, size: int, ahead: int) -> tuple[Ints, int]:
    """Deal out tests, the most worthwhile first, and give the rest to the best bet. Arms are by rank."""
    losses = expected_losses(outlook)
    bet = int(np.argmin(losses))
    messages, worth = np.zeros(len(losses), dtype=np.int64), np.zeros(len(losses))
    messages[bet], largest_test, stale = size, 0, range(len(losses))
    while True:
        for rank in stale:
            if rank != bet:
                gain = _gain_from_test(beliefs, outlook, rank, bet, messages[rank], size, ahead)
                if beliefs.jumped[by_cost[rank]]:
                    lasts = _messages_if_back(beliefs, by_cost[rank], size, ahead)
                    gain = max(gain, lasts * _stake_if_back(outlook, rank, bet, messages[rank]))
                worth[rank] = gain / (losses[rank] - losses[bet] + LEAST_TEST_COST)
        rank = int(np.argmax(worth))
        if not worth[rank] > 1:
            return messages, bet
        known = 0.0 if beliefs.jumped[by_cost[rank]] else outlook.known[rank]
        portion = min(1 + int(PORTION * (known + messages[rank])), messages[bet])
        if size > 2:  # A test gets at most a third, and the bet keeps the largest share.
            room = min((messages[bet] - 2 * messages[rank]) // 3, messages[bet] - largest_test - 1)
            portion = max(min(portion, room), 0)
        messages[rank] += portion
        messages[bet] -= portion
        largest_test = max(largest_test, messages[rank])
        # Only this arm's worth has changed. If it had no room, it stays at 0.
        worth[rank], stale = 0, range(rank, rank + (portion > 0))


@kernel
def _gain_from_test(
    beliefs: Beliefs, outlook: Outlook, rank: int, bet: int, dealt: int, size: int, ahead: int
) -> float:
    """Give what one more test of an arm could save, after those that it has been dealt already."""
    known, lasts = outlook.known[rank] + 1, 0.0
    for pace in range(len(DRIFTS)):
        until_stale = size + STALE_AT * beliefs.horizon / (known * DRIFTS[pace])
        lasts += beliefs.drift_chance[pace] * min(ahead, until_stale)
    stake = _stake(outlook, rank, bet, belief(outlook, rank, dealt))
    return float(EAGERNESS * stake * lasts / (known + dealt))


@kernel
def _stake(outlook: Outlook, rank: int, bet: int, own: Rate) -> float:
    """Give what the bet may be losing each round, in the three ways that testing this arm could show."""
    chosen, raised = belief(outlook, bet, 0), floor_under(outlook, own)
    # This arm may be so good that the bet is below the floor.
    shortfall = outlook.penalty * expected_excess(raised, chosen) * _settles(raised, chosen)
    saving = 0.0
    if rank < bet:  # It may be cheaper and good enough.
        floor = floor_for(outlook, rank)
        saving += (outlook.price[bet] - outlook.price[rank]) * chance_above(own, floor) * _settles(own, floor)
    if rank == outlook.leader:  # It may set a lower floor than it seems to, so that a cheaper arm would do.
        for cheaper in range(bet):
            if cheaper != rank:
                other, gap = belief(outlook, cheaper, 0), outlook.price[bet] - outlook.price[cheaper]
                saving += gap * chance_above(other, raised) * _settles(raised, other)
    return shortfall + saving


@kernel
def _settles(tested: Rate, other: Rate) -> float:
    """Give how far testing one side can settle a comparison: hardly at all, if the doubt is on the other."""
    return (tested.variance / (tested.variance + other.variance)) ** 2


@kernel
def _messages_if_back(beliefs: Beliefs, arm: int, size: int, ahead: int) -> float:
    """Give the chance that an arm's jump is over, times the messages for which knowing that would help."""
    back = 1 - beliefs.jump_chance[arm] * math.exp(-RETURNS * size / beliefs.horizon)
    return float(back * min(ahead, back * beliefs.horizon / RETURNS))


@kernel
def _stake_if_back(outlook: Outlook, rank: int, bet: int, dealt: int) -> float:
    """Give what the bet loses each round if an arm is back to usual, for each test needed to tell."""
    usual, mean = Rate(outlook.usual[rank], 0.0), outlook.mean[rank]
    stake = outlook.penalty * max(outlook.kept * usual.mean - outlook.mean[bet], 0.0)
    if rank < bet:
        stake += (outlook.price[bet] - outlook.price[rank]) * chance_above(usual, floor_for(outlook, rank))
    tests_to_tell = 1 + mean * (1 - mean) / (usual.mean - mean) ** 2
    return float(stake / (tests_to_tell + (2 * dealt) ** 2))
