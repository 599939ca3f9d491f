"""The state of the flow solver, and what a move costs in it."""

from typing import NamedTuple

import numpy as np

from assignment.engine.network import Network
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.compiled import inlined, lean_kernel

NEVER = 2**62
NONE = 2**32 - 1
"""Indices are unsigned, which spares numba a check on each, so this stands for -1."""


class Flow(NamedTuple):
    """A solution, and the freedom that the goals met so far have left. The solver changes it in place."""

    seats: Ints
    """The arc of each student, in drawn order."""
    amounts: Ints
    """The number of students on each link."""
    open: Bools
    """The arcs that may still be taken."""
    lows: Ints
    highs: Ints


class Market(NamedTuple):
    costs: Ints
    evenness: float
    shift: int
    """How many bits of the costs are still hidden."""
    prices: Ints
    excess: Ints


class Work(NamedTuple):
    """Scratch space. An *end* is twice a link, plus one if it is followed backwards."""

    # For each node: two linked lists, its level in the search, and its moves from cursor to stop.
    first_end: Ints
    first_tied: Ints
    levels: Ints
    cursors: Ints
    stops: Ints
    queue: Ints
    # For each student with several open arcs, and each with several that are equally cheap.
    movable: Ints
    tied: Ints
    next_tied: Ints
    tie_starts: Ints
    # For each arc and end. A move has a target, a student (or none) and the arc or end that it takes.
    ties: Ints
    next_end: Ints
    targets: Ints
    movers: Ints
    means: Ints


@inlined
def outlay(network: Network, market: Market, arc: int) -> int:
    """Give what a student pays on an arc: its cost and the price of its head."""
    return int((market.costs[arc] >> market.shift) + market.prices[network.arcs.heads[arc]])


@lean_kernel
def _marginal(amount: int, capacity: float, evenness: float, shift: int) -> int:
    """Give what the last of ``amount`` students on a link costs."""
    return int(evenness * (2 * amount - 1) / capacity) >> shift if evenness and capacity < np.inf else 0


@inlined
def link_slack(network: Network, flow: Flow, market: Market, end: int) -> int:
    """Give the cost, at present prices, of sending one more student along a link or back."""
    link, backwards = end >> 1, np.int64(end & 1)
    amount = flow.amounts[link] + 1 - backwards
    cost = _marginal(amount, network.links.capacities[link], market.evenness, market.shift)
    cost += market.prices[network.links.heads[link]] - market.prices[network.links.tails[link]]
    return (-cost if backwards else cost) if flow.lows[link] < amount <= flow.highs[link] else NEVER
