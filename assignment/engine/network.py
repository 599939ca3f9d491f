"""The problem as a network, which the flow solver and the integer program both solve.

Each student takes one *arc*, to an option, a hub or the waiting list. From there *links* lead on:
hub -> option -> supervisor -> sink. A hub stands for any unlisted place that the rules allow.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assignment.engine.draw import draw_lots, scramble
from assignment.engine.problem import UNLIMITED, UNLISTED, WAITING, Problem
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel


class Arcs(NamedTuple):
    students: Ints
    heads: Ints
    ranks: Ints


class Links(NamedTuple):
    tails: Ints
    heads: Ints
    lows: Ints
    highs: Ints
    capacities: Floats
    """What a supervisor's load is measured against, on the link to the sink. Elsewhere, infinity."""


@dataclass(frozen=True)
class Nodes:
    """The nodes are numbered: options, the waiting list, supervisors of projects, the sink, hubs."""

    waiting: int
    supervisors: slice
    """Without projects, these are the options themselves."""
    sink: int
    identities: Ints


@dataclass(frozen=True)
class Blueprint:
    """The network before the draw."""

    problem: Problem
    nodes: Nodes
    arcs: Arcs
    links: Links


class Network(NamedTuple):
    """The network in the order of one draw: all that a solver sees, so that row order cannot sway it."""

    arcs: Arcs
    """Grouped by student, in drawn order."""
    starts: Ints
    """Where the arcs of the student who was drawn first, second and so on begin."""
    students: Ints
    lots: Ints
    """The students and their lots, in drawn order."""
    links: Links
    """Grouped by tail, in drawn order."""
    turns: Ints
    """The nodes in drawn order."""
    waiting: int
    sink: int


def design(problem: Problem, standing: Sequence[Ints] = ()) -> Blueprint:
    """Lay out the network. Each assignment in ``standing`` gets arcs of its own, so that it can be kept."""
    waiting = problem.option_count
    above = problem.supervisors.identities[: None if problem.has_projects else 0]
    sink = waiting + 1 + len(above)
    hubs = _Hubs(problem, first=sink + 1)
    # Scrambled again, since a supervisor and a project may have the same name.
    others = scramble(np.concatenate([_ONE, above, _ONE + _ONE]))
    identities = np.concatenate([problem.projects.identities, others, np.array(hubs.identities, np.uint64)])
    nodes = Nodes(waiting, slice(waiting + 1, sink) if len(above) else slice(0, waiting), sink, identities)
    kept = [*standing] if problem.previous is None else [problem.previous, *standing]
    return Blueprint(problem, nodes, _arcs(problem, hubs.of_pool, kept), _links(problem, nodes, hubs))


def draw(blueprint: Blueprint, seed: int) -> Network:
    """Put students, nodes and links in the order of their lots."""
    nodes, links = blueprint.nodes, blueprint.links
    lots = draw_lots(np.concatenate([blueprint.problem.identities, nodes.identities]), seed)
    student_lots, node_lots = lots[: -len(nodes.identities)], lots[-len(nodes.identities) :]
    students, turns = student_lots.argsort(), node_lots.argsort()
    turn_of = turns.argsort()
    order = (turn_of[links.tails] * len(turns) + turn_of[links.heads]).argsort()
    arcs, starts = _group_arcs(blueprint.arcs, students, turn_of)
    drawn_links = Links._make(column[order] for column in links)
    return Network(
        arcs, starts, students, student_lots[students], drawn_links, turns, nodes.waiting, nodes.sink
    )


_ONE = np.ones(1, dtype=np.uint64)


class _Hubs:
    """A hub for each pool.

    Where there are many pools, they share hubs for blocks of options. A ban then costs about the square
    root of the number of options in links, instead of one link for each.
    """

    def __init__(self, problem: Problem, first: int) -> None:
        self.first = first
        self.identities: list[int] = []
        self.heads: list[Ints] = []
        self._options = problem.projects.identities
        self._known: dict[bytes, int] = {}
        order = self._options.argsort()
        blocks = min(len(problem.pools), math.isqrt(len(order)))
        self._blocks = np.array_split(order, blocks) if blocks > 1 else [order]
        self.of_pool = np.array([self._for_pool(pool) for pool in problem.pools], dtype=np.int64)

    def _for_pool(self, pool: Ints) -> int:
        parts = [options for block in self._blocks if len(options := block[pool[block]])]
        hubs = [self._leading_to(options, int(self._options[options].sum())) for options in parts]
        if len(hubs) == 1:
            return hubs[0]
        return self._leading_to(np.array(hubs, dtype=np.int64), int(self._options[pool].sum()))

    def _leading_to(self, heads: Ints, options_hash: int) -> int:
        hub = self._known.setdefault(heads.tobytes(), self.first + len(self.heads))
        if hub == self.first + len(self.heads):
            self.heads.append(heads)
            # Flipped, so that a hub for one option does not draw that option's lot.
            self.identities.append(options_hash ^ (2**64 - 1))
        return hub


def _arcs(problem: Problem, hub_of_pool: Ints, kept: Sequence[Ints]) -> Arcs:
    choices = problem.choices
    direct = [Arcs(choices.students, choices.options, choices.ranks)]
    for placed in kept:
        students = np.flatnonzero(problem.ranks_of(placed) == UNLISTED)
        direct.append(Arcs(students, placed[students], np.full(len(students), UNLISTED)))
    if not problem.pools.all():
        allowed = [problem.allows(arcs.students, arcs.heads) for arcs in direct]
        direct = [Arcs._make(c[keep] for c in arcs) for arcs, keep in zip(direct, allowed, strict=True)]
    count, waiters = problem.student_count, np.flatnonzero(problem.may_wait)
    to_hubs = Arcs(np.arange(count), hub_of_pool[problem.pool_of], np.full(count, UNLISTED))
    to_wait = Arcs(waiters, np.full(len(waiters), problem.option_count), np.full(len(waiters), WAITING))
    return Arcs._make(np.concatenate(parts, dtype=np.int32) for parts in zip(*direct, to_hubs, to_wait))  # noqa: B905


def _links(problem: Problem, nodes: Nodes, hubs: _Hubs) -> Links:
    """Give each node before the sink one link, numbered like it. The hubs' links follow."""
    supervisor_of, minimums, places = problem.limits
    hub_tails = hubs.first + np.repeat(np.arange(len(hubs.heads)), [len(heads) for heads in hubs.heads])
    tails = np.concatenate([np.arange(nodes.sink), hub_tails]).astype(np.uint32)
    heads = np.concatenate([np.full(nodes.sink, nodes.sink), *hubs.heads]).astype(np.uint32)
    if problem.has_projects:
        heads[: nodes.waiting] = nodes.supervisors.start + supervisor_of
    count = len(tails)
    links = Links(tails, heads, np.zeros(count, np.int64), np.full(count, UNLIMITED), np.full(count, np.inf))
    links.highs[: nodes.waiting] = problem.projects.capacities
    links.lows[nodes.supervisors] = minimums
    links.highs[nodes.supervisors] = places
    links.capacities[nodes.supervisors] = problem.supervisors.yardsticks
    return links


@kernel
def _group_arcs(arcs: Arcs, students: Ints, turn_of: Ints) -> tuple[Arcs, Ints]:
    """Sort arcs by their student's turn, and tied choices by their option's."""
    free = np.zeros(len(students), np.int64)
    for student in arcs.students:
        free[student] += 1
    starts = np.zeros(len(students) + 1, np.uint32)
    for turn, student in enumerate(students):
        starts[turn + 1] = starts[turn] + free[student]
        free[student] = starts[turn]
    count = len(arcs.students)
    owners, heads, ranks = np.zeros(count, np.uint32), np.zeros(count, np.uint32), np.zeros(count, np.int32)
    for arc in range(count):
        student, head, rank = arcs.students[arc], arcs.heads[arc], arcs.ranks[arc]
        slot = free[student]
        free[student] += 1
        owners[slot], ranks[slot] = student, rank
        while rank > UNLISTED and slot > 0 and ranks[slot - 1] == rank and owners[slot - 1] == student:
            if turn_of[heads[slot - 1]] < turn_of[head]:
                break
            heads[slot] = heads[slot - 1]
            slot -= 1
        heads[slot] = head
    return Arcs(owners, heads, ranks), starts
