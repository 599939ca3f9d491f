"""Relieve the crowded nodes as far as moves that cost nothing can: Dinic's maximum flow."""

import numpy as np

from assignment.engine.market import NONE, Flow, Market, Work, link_slack, outlay
from assignment.engine.network import Network
from decisionsite.core.compiled import inlined, lean_kernel


@lean_kernel
def find_ties(network: Network, flow: Flow, market: Market, work: Work, movable: int) -> int:
    """List the students who could move for nothing, with their arcs, and count them."""
    starts = network.starts
    count = size = np.uint64(0)
    work.tie_starts[0] = 0
    for student in work.movable[:movable]:
        seat, first = flow.seats[student], size
        paid = outlay(network, market, seat)
        # Writing always, and then keeping or not, is much faster than a branch that cannot be foreseen.
        for arc in range(starts[student], starts[student + 1]):
            work.ties[size] = arc
            size += np.uint64(flow.open[arc] & (outlay(network, market, arc) == paid))
        several = np.uint64(size - first > 1)
        size = first + (size - first) * several
        work.tied[count] = student
        work.tie_starts[count + np.uint64(1)] = size
        count += several
    return int(np.int64(count))


@lean_kernel
def layer(network: Network, flow: Flow, market: Market, work: Work, tied: int) -> bool:
    """Search outwards from the crowded nodes, listing the free moves that lead on. Tell if any finds room."""
    levels, size, visited, found_room = work.levels, 0, 0, False
    queued = _start_search(network, flow, market, work, tied)
    while visited < queued:
        node = work.queue[visited]
        visited += 1
        work.cursors[node] = size
        work.stops[node] = size = _list_moves(network, flow, market, work, node, size)
        for move in range(work.cursors[node], work.stops[node]):
            target = work.targets[move]
            if market.excess[target] < 0:
                found_room = True
            elif levels[target] == NONE:
                levels[target], work.queue[queued] = levels[node] + 1, target
                queued += 1
    return found_room


@inlined
def _start_search(network: Network, flow: Flow, market: Market, work: Work, tied: int) -> int:
    """File the tied students under the nodes that they sit at. Queue the crowded nodes, and count them."""
    queued = 0
    for node in network.turns:
        work.first_tied[node] = work.levels[node] = NONE
        work.cursors[node] = work.stops[node] = 0
        if market.excess[node] > 0:
            work.levels[node], work.queue[queued] = 0, node
            queued += 1
    for entry in range(tied):
        node = network.arcs.heads[flow.seats[work.tied[entry]]]
        work.next_tied[entry], work.first_tied[node] = work.first_tied[node], entry
    return queued


@inlined
def _list_moves(network: Network, flow: Flow, market: Market, work: Work, node: int, size: int) -> int:
    """Add the free moves that lead on from a node, along links and by students. Give the list's new size."""
    heads, links, levels = network.arcs.heads, network.links, work.levels
    end, entry = work.first_end[node], work.first_tied[node]
    while end != NONE:
        target = links.tails[end >> 1] if end & 1 else links.heads[end >> 1]
        if levels[target] > levels[node] and link_slack(network, flow, market, end) == 0:
            work.targets[size], work.movers[size], work.means[size] = target, NONE, end
            size += 1
        end = work.next_end[end]
    while entry != NONE:
        for tie in range(work.tie_starts[entry], work.tie_starts[entry + 1]):
            arc = work.ties[tie]
            work.targets[size], work.movers[size], work.means[size] = heads[arc], work.tied[entry], arc
            size += levels[heads[arc]] > levels[node]
        entry = work.next_tied[entry]
    return size


@lean_kernel
def push(network: Network, flow: Flow, market: Market, work: Work) -> None:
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
                usable = link_slack(network, flow, market, work.means[move]) == 0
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


@inlined
def _take(flow: Flow, work: Work, move: int) -> None:
    if work.movers[move] != NONE:
        flow.seats[work.movers[move]] = work.means[move]
    else:
        flow.amounts[work.means[move] >> 1] += -1 if work.means[move] & 1 else 1
