"""Answers that cheapest cycles give: why not a better choice, and whose extra place would help."""

from typing import NamedTuple

import numpy as np

from assignment.engine.problem import UNLISTED, WAITING, Problem
from assignment.engine.residual import NOBODY, Residual, cheapest_paths
from decisionsite.core.arrays import Ints


class Cycles(NamedTuple):
    """For each student and better choice that they could have: the best assignment in which they do."""

    students: Ints
    options: Ints
    worse_on: Ints
    """The first goal that suffers; the number of goals if none does."""
    added: Ints
    movers: Ints
    targets: Ints
    """Cycles x steps: who else moves and where to, last move first, among entries of ``NOBODY``."""


class Gains(NamedTuple):
    """The supervisors whose extra place helps, best first."""

    supervisors: Ints
    changes: Ints
    """Supervisors x goals."""
    added: Ints


def wished_edges(problem: Problem, residual: Residual) -> Ints:
    """Find the moves of students to an option that they ranked above their place."""
    edges = residual.edges
    listed = np.flatnonzero(edges.ranks > UNLISTED)
    own_ranks = problem.ranks_of(residual.placed)[edges.movers[listed]]
    return listed[(own_ranks <= UNLISTED) | (edges.ranks[listed] < own_ranks)]


def cheapest_cycles(residual: Residual, wished: Ints) -> Cycles:
    """Close each wished move by the cheapest path from its head back to its tail, if there is one."""
    edges = residual.edges
    sources, rows = np.unique(edges.heads[wished], return_inverse=True)
    costs, last_edges, added = cheapest_paths(edges, sources)
    closes = last_edges[rows, edges.tails[wished]] != NOBODY
    wished, rows = wished[closes], rows[closes]
    homes = edges.tails[wished]
    suffers = costs[rows, homes] + edges.costs[wished] != 0
    return Cycles(
        edges.movers[wished],
        edges.heads[wished],
        # The last column counts movers, so it is never zero.
        suffers.argmax(axis=1),
        added[rows, homes] + edges.added[wished],
        *_trace(residual, last_edges, rows, homes),
    )


def _trace(residual: Residual, last_edges: Ints, rows: Ints, nodes: Ints) -> tuple[Ints, Ints]:
    """Walk all paths backwards together. A student who enters a hub goes where the path leaves it."""
    edges, network = residual.edges, residual.network
    movers, targets, target = [], [], nodes
    while True:
        edge = last_edges[rows, nodes]
        target = np.where(nodes > network.sink, target, nodes)
        movers.append(np.where(edge == NOBODY, NOBODY, edges.movers[edge]))
        targets.append(np.where(target == network.waiting, WAITING, target))
        if (edge == NOBODY).all():
            return np.column_stack(movers), np.column_stack(targets)
        nodes = np.where(edge == NOBODY, nodes, edges.tails[edge])


def extra_place_gains(residual: Residual, supervisor_nodes: slice) -> Gains:
    """An extra place opens a cycle from the sink to that supervisor. Evenness counts as no gain."""
    sink = residual.network.sink
    (costs,), (last_edges,), (added,) = cheapest_paths(residual.edges, np.array([sink]))
    nodes = residual.network.turns
    nodes = nodes[residual.full[nodes] & (last_edges[nodes] != NOBODY)]
    changes = costs[nodes, :-1] + residual.prices[sink] - residual.prices[nodes]
    changes = changes[:, [goal != "evenness" for goal in residual.goals]]
    first_change = changes[np.arange(len(nodes)), (changes != 0).argmax(axis=1)]
    helps = np.flatnonzero(first_change < 0)
    # Who is next on the waiting list should not decide which supervisor comes first.
    merits = changes[helps][:, [goal != "waiting draw" for goal in residual.goals if goal != "evenness"]]
    best = helps[np.lexsort(merits.T[::-1])]
    return Gains(nodes[best] - supervisor_nodes.start, changes[best], added[nodes[best]])
