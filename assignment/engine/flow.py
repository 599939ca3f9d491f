"""The minimum-cost flow solver: a primal-dual method in which students are not nodes.

Every node has a price, and each student always sits on an arc whose cost plus price is their least.
Nodes that hold too many students pass them on along moves that cost nothing at these prices. When no
such move reaches room, the crowded nodes' prices rise until another does.
"""

import numpy as np

from assignment.engine.free_moves import find_ties, layer, push
from assignment.engine.market import NEVER, NONE, Flow, Market, Work, link_slack, outlay
from assignment.engine.network import Network
from assignment.engine.solution import ConflictError
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.compiled import lean_kernel

BITS_PER_ROUND = 2
"""Finely graded costs are revealed this many bits at a time, so that prices rise in few steps."""


def start(network: Network, open_arcs: Bools | None = None) -> Flow:
    """Make the flow that the first goal starts from, with each student on their first open arc."""
    seats, links = network.starts[:-1].copy(), network.links
    if open_arcs is None:
        open_arcs = np.ones(len(network.arcs.heads), dtype=np.bool_)
    else:
        usable = np.append(np.flatnonzero(open_arcs), len(open_arcs))
        seats[:] = usable[usable.searchsorted(seats)]
        if (seats >= network.starts[1:]).any():
            raise ConflictError
    return Flow(seats, links.lows.copy(), open_arcs.copy(), links.lows.copy(), links.highs.copy())


def minimise(network: Network, flow: Flow, costs: Ints, evenness: float, finest: int) -> tuple[Ints, Bools]:
    """Make the flow cheapest. Give the nodes' prices, and those nodes that are hopelessly crowded."""
    nodes = len(network.turns)
    work = Work(
        *np.empty((6, nodes), np.uint32),
        *np.empty((4, len(flow.seats) + 1), np.uint32),
        *np.empty((5, len(costs) + 2 * len(flow.amounts)), np.uint32),
    )
    prices, excess = np.zeros((2, nodes), np.int64)
    hidden = max(finest.bit_length() - 1, 0) // BITS_PER_ROUND * BITS_PER_ROUND
    _solve(network, flow, Market(costs, float(evenness), hidden, prices, excess), work)
    return prices, work.levels != NONE


@lean_kernel
def _solve(network: Network, flow: Flow, market: Market, work: Work) -> None:
    """In each round, move students and raise prices until no node is crowded, or no price would help."""
    movable = _list_movable(network, flow, work)
    for shift in range(market.shift, -1, -BITS_PER_ROUND):
        market = Market(market.costs, market.evenness, shift, market.prices, market.excess)
        for node in range(len(market.prices)):
            market.prices[node] <<= BITS_PER_ROUND
        _seat_students(network, flow, market, work, movable)
        _fit_links(network, flow, market, work)
        while True:
            tied = find_ties(network, flow, market, work, movable)
            while layer(network, flow, market, work, tied):
                push(network, flow, market, work)
            rise = _least_rise(network, flow, market, work, movable)
            if rise == NEVER:
                break
            for node, level in enumerate(work.levels):
                market.prices[node] += rise * (level != NONE)


@lean_kernel
def _list_movable(network: Network, flow: Flow, work: Work) -> int:
    """List and count the students with several open arcs."""
    movable = 0
    for student in range(len(flow.seats)):
        choices = 0
        for arc in range(network.starts[student], network.starts[student + 1]):
            choices += flow.open[arc]
        work.movable[movable] = student
        movable += choices > 1
    return movable


@lean_kernel
def _seat_students(network: Network, flow: Flow, market: Market, work: Work, movable: int) -> None:
    """Put each student on a cheapest arc, their present one if it will do."""
    for student in work.movable[:movable]:
        seat = flow.seats[student]
        least = outlay(network, market, seat)
        for arc in range(network.starts[student], network.starts[student + 1]):
            if flow.open[arc] & (outlay(network, market, arc) < least):
                seat, least = arc, outlay(network, market, arc)
        flow.seats[student] = seat
    for node in range(len(market.excess)):
        market.excess[node] = 0
    market.excess[network.sink] = -len(flow.seats)
    for seat in flow.seats:
        market.excess[network.arcs.heads[seat]] += 1


@lean_kernel
def _fit_links(network: Network, flow: Flow, market: Market, work: Work) -> None:
    """Take off each link what no longer pays. Revealing bits only raises costs, so none needs more."""
    for node in range(len(work.first_end)):
        work.first_end[node] = NONE
    for link, tail in enumerate(network.links.tails):
        head = network.links.heads[link]
        while link_slack(network, flow, market, 2 * link + 1) < 0:
            flow.amounts[link] -= 1
        market.excess[tail] -= flow.amounts[link]
        market.excess[head] += flow.amounts[link]
        if flow.lows[link] < flow.highs[link]:
            work.next_end[2 * link], work.first_end[tail] = work.first_end[tail], 2 * link
            work.next_end[2 * link + 1], work.first_end[head] = work.first_end[head], 2 * link + 1


@lean_kernel
def _least_rise(network: Network, flow: Flow, market: Market, work: Work, movable: int) -> int:
    """Find how far the prices of the nodes reached must rise before a move leads out of them."""
    heads, starts = network.arcs.heads, network.starts
    levels, links, rise = work.levels, network.links, NEVER
    for link in range(len(flow.amounts)):
        outside = levels[links.tails[link]] == NONE
        if outside != (levels[links.heads[link]] == NONE):
            rise = min(rise, link_slack(network, flow, market, 2 * link + outside))
    for student in work.movable[:movable]:
        seat = flow.seats[student]
        if rise == 1:
            break
        if levels[heads[seat]] != NONE:
            paid = outlay(network, market, seat)
            for arc in range(starts[student], starts[student + 1]):
                if flow.open[arc] and levels[heads[arc]] == NONE:
                    rise = min(rise, outlay(network, market, arc) - paid)
    return rise
