"""Turn a solved network into each student's option."""

import numpy as np

from assignment.engine.draw import MULTIPLIER
from assignment.engine.network import Network
from assignment.engine.problem import WAITING
from decisionsite.core.arrays import Ints
from decisionsite.core.compiled import kernel


@kernel
def deal(network: Network, seats: Ints, amounts: Ints) -> Ints:
    """Follow each student from their arc to an option, sharing out the hubs' places by lot.

    A lot points at one of a hub's links, and the student takes the next that has a place left. Unlike
    dealing in turn, this changes little when one student comes or goes.
    """
    tails, heads = network.links.tails, network.links.heads
    firsts, counts = np.zeros(len(network.turns), np.int64), np.zeros(len(network.turns), np.int64)
    left, following = np.zeros(len(tails), np.int64), np.zeros(len(tails), np.int64)
    for link, tail in enumerate(tails):
        if counts[tail] == 0:
            firsts[tail] = link
        else:
            following[link - 1] = link
        counts[tail] += 1
        left[link], following[link] = amounts[link], firsts[tail]
    placed = np.zeros(len(seats), np.int64)
    for turn, seat in enumerate(seats):
        node, lot = np.int64(network.arcs.heads[seat]), network.lots[turn]
        while node > network.sink:
            lot *= MULTIPLIER
            link = firsts[node] + np.int64(lot >> np.uint64(32)) % counts[node]
            while left[link] == 0:
                if left[following[link]] == 0:
                    following[link] = following[following[link]]
                link = following[link]
            left[link] -= 1
            node = np.int64(heads[link])
        placed[network.students[turn]] = WAITING if node == network.waiting else node
    return placed
