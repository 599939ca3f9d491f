"""The minimum-cost flow solver: a primal-dual method in which students are not nodes.

Every node has a price, and each student always sits on an arc whose cost plus price is their least.
Nodes that hold too many students pass them on along moves that cost nothing at these prices. When no
such move reaches room, the crowded nodes' prices rise until another does.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from assignment.engine.network import Network
from decisionsite.core.arrays import Bools, Ints

BITS_PER_ROUND = 2
"""Finely graded costs are revealed this many bits at a time."""
NEVER = 2**62
NONE = 2**32 - 1
"""Indices are unsigned, which spares numba a check on each, so this stands for -1."""

# These kernels allocate nothing, and counting references to their arrays made them six times slower.
kernel = njit(cache=True, nogil=True, _nrt=False)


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


class _Market(NamedTuple):
    costs: Ints
    evenness: float
    shift: int
    """How many bits of the costs are still hidden."""
    prices: Ints
    excess: Ints


class _Work(NamedTuple):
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


def start(network: Network, open_arcs: Bools | None = None) -> Flow:
    """Make the flow that the first goal starts from."""
    lows = network.links.lows
    usable = np.ones(len(network.arcs.heads), dtype=np.bool_) if open_arcs is None else open_arcs.copy()
    return Flow(network.starts[:-1].copy(), lows.copy(), usable, lows.copy(), network.links.highs.copy())


def minimise(network: Network, flow: Flow, costs: Ints, evenness: float, finest: int) -> tuple[Ints, Bools]:
    """Make the flow cheapest. Give the nodes' prices, and those nodes that are hopelessly crowded."""
    nodes = len(network.turns)
    work = _Work(
        *np.empty((6, nodes), np.uint32),
        *np.empty((4, len(flow.seats) + 1), np.uint32),
        *np.empty((5, len(costs) + 2 * len(flow.amounts)), np.uint32),
    )
    prices, excess = np.zeros((2, nodes), np.int64)
    hidden = max(finest.bit_length() - 1, 0) // BITS_PER_ROUND * BITS_PER_ROUND
    for shift in range(hidden, -1, -BITS_PER_ROUND):
        prices <<= BITS_PER_ROUND
        market = _Market(costs >> shift if shift else costs, float(evenness), shift, prices, excess)
        _clear(network, flow, market, work)
    return prices, work.levels != NONE


@kernel
def _clear(network: Network, flow: Flow, market: _Market, work: _Work) -> None:
    """Move students and raise prices until no node is crowded, or no price would help."""
    movable = _seat_students(network, flow, market, work)
    _fit_links(network, flow, market, work)
    while True:
        tied = _find_ties(network, flow, market, work, movable)
        while _layer(network, flow, market, work, tied):
            _push(network, flow, market, work)
        rise = _least_rise(network, flow, market, work, movable)
        if rise == NEVER:
            return
        for node, level in enumerate(work.levels):
            if level != NONE:
                market.prices[node] += rise


@kernel
def _marginal(amount: int, capacity: float, evenness: float, shift: int) -> int:
    """Give what the last of ``amount`` students on a link costs."""
    return int(evenness * (2 * amount - 1) / capacity) >> shift if evenness and capacity < np.inf else 0


@njit(inline="always")
def _slack(network: Network, flow: Flow, market: _Market, end: int) -> int:
    """Give the cost, at present prices, of sending one more student along a link or back."""
    link, backwards = end >> 1, np.int64(end & 1)
    amount = flow.amounts[link] + 1 - backwards
    cost = _marginal(amount, network.links.capacities[link], market.evenness, market.shift)
    cost += market.prices[network.links.heads[link]] - market.prices[network.links.tails[link]]
    return (-cost if backwards else cost) if flow.lows[link] < amount <= flow.highs[link] else NEVER


@kernel
def _seat_students(network: Network, flow: Flow, market: _Market, work: _Work) -> int:
    """Put each student on a cheapest arc, their present one if it will do. Count those with a choice."""
    heads, starts, costs, prices = network.arcs.heads, network.starts, market.costs, market.prices
    for node in range(len(prices)):
        market.excess[node] = 0
    market.excess[network.sink] = -len(flow.seats)
    movable = 0
    for student, seat in enumerate(flow.seats):
        least, choices = costs[seat] + prices[heads[seat]] if flow.open[seat] else NEVER, 0
        for arc in range(starts[student], starts[student + 1]):
            choices += flow.open[arc]
            if flow.open[arc] & (costs[arc] + prices[heads[arc]] < least):
                seat, least = arc, costs[arc] + prices[heads[arc]]
        flow.seats[student], work.movable[movable] = seat, student
        market.excess[heads[seat]] += 1
        movable += choices > 1
    return movable


@kernel
def _fit_links(network: Network, flow: Flow, market: _Market, work: _Work) -> None:
    """Take off each link what no longer pays. Revealing bits only raises costs, so none needs more."""
    for node in range(len(work.first_end)):
        work.first_end[node] = NONE
    for link, tail in enumerate(network.links.tails):
        head = network.links.heads[link]
        while _slack(network, flow, market, 2 * link + 1) < 0:
            flow.amounts[link] -= 1
        market.excess[tail] -= flow.amounts[link]
        market.excess[head] += flow.amounts[link]
        if flow.lows[link] < flow.highs[link]:
            work.next_end[2 * link], work.first_end[tail] = work.first_end[tail], 2 * link
            work.next_end[2 * link + 1], work.first_end[head] = work.first_end[head], 2 * link + 1


@kernel
def _find_ties(network: Network, flow: Flow, market: _Market, work: _Work, movable: int) -> int:
    """List the students who could move for nothing, with their arcs, and count them."""
    heads, starts, costs, prices = network.arcs.heads, network.starts, market.costs, market.prices
    count = size = np.uint64(0)
    work.tie_starts[0] = 0
    for index in range(movable):
        student = work.movable[index]
        seat, first = flow.seats[student], size
        paid = costs[seat] + prices[heads[seat]]
        # Writing always, and then keeping or not, is much faster than a branch that cannot be foreseen.
        for arc in range(starts[student], starts[student + 1]):
            work.ties[size] = arc
            size += np.uint64(flow.open[arc] & (costs[arc] + prices[heads[arc]] == paid))
        several = np.uint64(size - first > 1)
        size = first + (size - first) * several
        work.tied[count] = student
        work.tie_starts[count + np.uint64(1)] = size
        count += several
    return np.int64(count)


@kernel
def _layer(network: Network, flow: Flow, market: _Market, work: _Work, tied: int) -> bool:
    """Search outwards from the crowded nodes, listing the free moves that lead on. Tell if any finds room."""
    heads, links, levels, excess = network.arcs.heads, network.links, work.levels, market.excess
    queued = size = visited = 0
    for node in network.turns:
        work.first_tied[node] = levels[node] = NONE
        work.cursors[node] = work.stops[node] = 0
        if excess[node] > 0:
            levels[node], work.queue[queued] = 0, node
            queued += 1
    for entry in range(tied):
        node = heads[flow.seats[work.tied[entry]]]
        work.next_tied[entry], work.first_tied[node] = work.first_tied[node], entry
    found_room = False
    while visited < queued:
        node = work.queue[visited]
        visited += 1
        work.cursors[node], end, entry = size, work.first_end[node], work.first_tied[node]
        while end != NONE:
            target = links.tails[end >> 1] if end & 1 else links.heads[end >> 1]
            if levels[target] > levels[node] and _slack(network, flow, market, end) == 0:
                work.targets[size], work.movers[size], work.means[size] = target, NONE, end
                size += 1
            end = work.next_end[end]
        while entry != NONE:
            for tie in range(work.tie_starts[entry], work.tie_starts[entry + 1]):
                arc = work.ties[tie]
                work.targets[size], work.movers[size], work.means[size] = heads[arc], work.tied[entry], arc
                size += levels[heads[arc]] > levels[node]
            entry = work.next_tied[entry]
        work.stops[node] = size
        for move in range(work.cursors[node], work.stops[node]):
            target = work.targets[move]
            if excess[target] < 0:
                found_room = True
            elif levels[target] == NONE:
                levels[target], work.queue[queued] = levels[node] + 1, target
                queued += 1
    return found_room


@kernel
def _push(network: Network, flow: Flow, market: _Market, work: _Work) -> None:
    """Send students from the crowded nodes to room, depth first, until the listed moves are used up."""
    heads, excess, cursors, path = network.arcs.heads, market.excess, work.cursors, work.queue
    for source in network.turns:
        depth, path[0] = 0, source
        while excess[source] > 0 and depth >= 0:
            node = path[depth]
            move = cursors[node]
            if move == work.stops[node]:
                depth -= 1
                continue
            target, mover = work.targets[move], work.movers[move]
            if excess[target] >= 0 and cursors[target] == work.stops[target]:
                usable = False
            elif mover != NONE:
                usable = heads[flow.seats[mover]] == node
            else:
                usable = _slack(network, flow, market, work.means[move]) == 0
            if not usable:
                cursors[node] += 1
            elif excess[target] >= 0:
                depth += 1
                path[depth] = target
            else:
                for step in range(depth + 1):
                    _take(flow, work, cursors[path[step]])
                excess[source] -= 1
                excess[target] += 1
                depth = 0


@njit(inline="always")
def _take(flow: Flow, work: _Work, move: int) -> None:
    if work.movers[move] != NONE:
        flow.seats[work.movers[move]] = work.means[move]
    else:
        flow.amounts[work.means[move] >> 1] += -1 if work.means[move] & 1 else 1


@kernel
def _least_rise(network: Network, flow: Flow, market: _Market, work: _Work, movable: int) -> int:
    """Find how far the prices of the nodes reached must rise before a move leads out of them."""
    heads, starts, costs, prices = network.arcs.heads, network.starts, market.costs, market.prices
    levels, links, rise = work.levels, network.links, NEVER
    for link in range(len(flow.amounts)):
        outside = levels[links.tails[link]] == NONE
        if outside != (levels[links.heads[link]] == NONE):
            rise = min(rise, _slack(network, flow, market, 2 * link + outside))
    for index in range(movable):
        student = work.movable[index]
        seat = flow.seats[student]
        if rise > 1 and levels[heads[seat]] != NONE:
            paid = costs[seat] + prices[heads[seat]]
            for arc in range(starts[student], starts[student + 1]):
                if flow.open[arc] and levels[heads[arc]] == NONE:
                    rise = min(rise, costs[arc] + prices[heads[arc]] - paid)
    return rise
