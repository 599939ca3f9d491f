"""The changes that a best flow allows, and the cheapest chains of them.

An edge is one student's move, or one student more or fewer on a link. It has a cost for each goal,
compared in order. At the certificates' prices none is below zero, so Dijkstra's algorithm applies.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assignment.engine.certificate import slack_of
from assignment.engine.deal import deal
from assignment.engine.exact import pursue
from assignment.engine.flow import start
from assignment.engine.goals import goals
from assignment.engine.market import NEVER
from assignment.engine.network import Network
from assignment.engine.problem import WAITING, GoalName, Problem
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.compiled import lean_kernel

NOBODY = -1


class Edges(NamedTuple):
    firsts: Ints
    """Where each node's edges begin."""
    tails: Ints
    heads: Ints
    costs: Ints
    """Edges x goals, and a last column that counts the students who move."""
    movers: Ints
    added: Ints
    """What the move adds to the total distance."""
    ranks: Ints
    """The rank that the mover gave the head."""


@dataclass(frozen=True)
class Residual:
    network: Network
    placed: Ints
    edges: Edges
    goals: list[GoalName]
    prices: Ints
    """Nodes x goals."""
    full: Bools
    """Which nodes' links to the sink are full."""


def residual_of(problem: Problem, network: Network) -> Residual:
    """Solve the problem, and list what could be changed."""
    arcs, links, flow = network.arcs, network.links, start(network)
    met = list(pursue(network, flow, goals(problem, network)))
    placed = deal(network, flow.seats, flow.amounts)
    # Students leave from the option that they were dealt, so no edge need lead back into a hub.
    homes = np.where(placed == WAITING, network.waiting, placed)[arcs.students]
    moves = np.flatnonzero(homes != arcs.heads)
    more = np.flatnonzero(flow.amounts < links.highs)
    less = np.flatnonzero((flow.amounts > links.lows) & (links.tails < network.sink))
    tails = np.concatenate([homes[moves], links.tails[more], links.heads[less]], dtype=np.int32)
    order = tails.argsort(kind="stable")

    def edgewise(on_arcs: Ints, on_more: Ints, on_less: Ints) -> Ints:
        return np.concatenate([on_arcs[moves], on_more[more], on_less[less]])[order]

    costs = np.empty((len(order), len(met) + 1), dtype=np.int64)
    for column, (goal, prices) in enumerate(met):
        costs[:, column] = edgewise(*slack_of(network, flow, goal, prices))
    zeros = np.zeros(len(links.tails), dtype=np.int32)
    movers = edgewise(arcs.students.astype(np.int32), zeros + NOBODY, zeros + NOBODY)
    costs[:, -1] = movers != NOBODY
    added = problem.distances[arcs.ranks] - problem.distances[problem.ranks_of(placed)][arcs.students]
    edges = Edges(
        tails[order].searchsorted(np.arange(len(network.turns) + 1)),
        tails[order],
        edgewise(arcs.heads, links.heads, links.tails),
        costs,
        movers,
        edgewise(added, zeros, zeros),
        edgewise(arcs.ranks, zeros, zeros),
    )
    full = np.zeros(len(network.turns), dtype=np.bool_)
    full[links.tails[(links.capacities < np.inf) & (flow.amounts == links.highs)]] = True
    all_prices = np.column_stack([prices for _, prices in met])
    return Residual(network, placed, edges, [goal.name for goal, _ in met], all_prices, full)


def cheapest_paths(edges: Edges, sources: Ints) -> tuple[Ints, Ints, Ints]:
    """Give, for each source and node, the cheapest path's costs, its last edge and the distance it adds."""
    nodes = len(edges.firsts) - 1
    costs = np.full((len(sources), nodes, edges.costs.shape[1]), NEVER)
    last_edges, added = np.full((len(sources), nodes), NOBODY), np.zeros((len(sources), nodes), np.int64)
    heap, slots = np.empty((2, nodes), np.int64)
    for row, source in enumerate(sources.tolist()):
        costs[row, source] = 0
        _dijkstra(edges, source, costs[row], last_edges[row], added[row], heap, slots)
    return costs, last_edges, added


@lean_kernel
def _dijkstra(
    edges: Edges, source: int, costs: Ints, last: Ints, added: Ints, heap: Ints, slots: Ints
) -> None:
    """``heap`` is a binary heap of nodes, and ``slots`` tells where in it each is."""
    heap[0], size = source, 1
    while size:
        node, size = heap[0], size - 1
        _sink(costs, heap, slots, size)
        for edge in range(edges.firsts[node], edges.firsts[node + 1]):
            head, saving = edges.heads[edge], 0
            for goal in range(costs.shape[1]):
                saving = costs[head, goal] - costs[node, goal] - edges.costs[edge, goal]
                if saving:
                    break
            if saving > 0:
                if last[head] == NOBODY:
                    slots[head], size = size, size + 1
                for goal in range(costs.shape[1]):
                    costs[head, goal] = costs[node, goal] + edges.costs[edge, goal]
                last[head], added[head] = edge, added[node] + edges.added[edge]
                _rise(costs, heap, slots, head, slots[head])


@lean_kernel
def _is_cheaper(costs: Ints, node: int, other: int) -> bool:
    for goal in range(costs.shape[1]):
        if costs[node, goal] != costs[other, goal]:
            return bool(costs[node, goal] < costs[other, goal])
    return False


@lean_kernel
def _rise(costs: Ints, heap: Ints, slots: Ints, node: int, slot: int) -> None:
    while slot:
        parent = heap[(slot - 1) >> 1]
        if not _is_cheaper(costs, node, parent):
            break
        heap[slot], slots[parent] = parent, slot
        slot = (slot - 1) >> 1
    heap[slot], slots[node] = node, slot


@lean_kernel
def _sink(costs: Ints, heap: Ints, slots: Ints, size: int) -> None:
    """Fill the top of the heap with the node that was last in it."""
    node, slot = heap[size], 0
    while 2 * slot + 1 < size:
        child = 2 * slot + 1
        if child + 1 < size and _is_cheaper(costs, heap[child + 1], heap[child]):
            child += 1
        if not _is_cheaper(costs, heap[child], node):
            break
        heap[slot], slots[heap[child]] = heap[child], slot
        slot = child
    heap[slot], slots[node] = node, slot
