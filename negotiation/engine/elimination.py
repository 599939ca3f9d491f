"""The exact best bundle of a narrow utility graph, by variable elimination.

Robu and La Poutré (2006) try each setting of a cutset and solve the parts between alone. Elimination does
so recursively: an item's remaining neighbours are the cutset that parts it from the rest.
"""

import heapq
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints
from decisionsite.core.compiled import inlined, kernel

NO_PAIR = -1


class Plan(NamedTuple):
    """All that depends on the graph alone. Each step removes one item, and has a row in each array."""

    items: Ints
    widths: Ints
    cutsets: Ints
    """The item's neighbours when it is removed, in the order of their own steps."""
    links: Ints
    """The pair that joins the item to each member of its cutset, or ``NO_PAIR``."""
    starts: Ints
    """Where the step's table begins. It has a cell for each setting of the cutset."""
    last_child: Ints
    """With ``sibling``, a linked list of the steps whose cutset begins with this item."""
    sibling: Ints
    strides: Ints
    """How far each item of the parent step (its own, then its cutset) moves an index into this table."""


def make_plan(count: int, pairs: Ints, max_cells: int) -> Plan | None:
    """Plan for distinct pairs among ``count`` items, or give None if the tables would be too large."""
    order = _removal_order(count, pairs, max_cells)
    if order is None:
        return None
    step_of = {item: step for step, item in enumerate(order)}
    cutsets = [sorted(cutset, key=step_of.__getitem__) for cutset in order.values()]
    link_of = {ends: link for link, (a, b) in enumerate(pairs.tolist()) for ends in ((a, b), (b, a))}
    widths = [len(cutset) for cutset in cutsets]
    shape = (count, max(widths, default=0) + 1)
    plan = Plan(
        items=np.array(list(order), dtype=np.int64),
        widths=np.array(widths, dtype=np.int64),
        cutsets=np.zeros(shape, dtype=np.int64),
        links=np.zeros(shape, dtype=np.int64),
        starts=np.array([0, *accumulate(1 << width for width in widths)]),
        last_child=np.full(count, -1),
        sibling=np.full(count, -1),
        strides=np.zeros(shape, dtype=np.int64),
    )
    for step, (item, cutset) in enumerate(zip(order, cutsets, strict=True)):
        if cutset:
            parent = step_of[cutset[0]]
            plan.cutsets[step, : len(cutset)] = cutset
            plan.links[step, : len(cutset)] = [link_of.get((item, other), NO_PAIR) for other in cutset]
            plan.sibling[step], plan.last_child[parent] = plan.last_child[parent], step
            parent_items = [cutset[0], *cutsets[parent]]
            for bit, other in enumerate(cutset):
                plan.strides[step, parent_items.index(other)] = 1 << bit
    return plan


def _removal_order(count: int, pairs: Ints, max_cells: int) -> dict[int, set[int]] | None:
    """Give each item's cutset, always removing the item that joins the fewest strangers (minimum fill)."""
    neighbours: list[set[int]] = [set() for _ in range(count)]
    for a, b in pairs.tolist():
        neighbours[a].add(b)
        neighbours[b].add(a)

    def rank(item: int) -> tuple[int, int, int]:
        near = neighbours[item]
        affordable = len(near) < max_cells.bit_length()
        joined = sum(len(near & neighbours[other]) for other in near) if affordable else 0
        return len(near) * (len(near) - 1) - joined, len(near), item

    ranks = [rank(item) for item in range(count)]
    queue = sorted(ranks)
    order: dict[int, set[int]] = {}
    cells = 0
    while queue:
        entry = heapq.heappop(queue)
        item = entry[-1]
        if item in order or entry != ranks[item]:
            continue
        cutset = order[item] = neighbours[item]
        cells += 1 << len(cutset)
        if cells > max_cells:
            return None
        for other in cutset:
            neighbours[other] |= cutset
            neighbours[other] -= {item, other}
        for other in cutset:
            ranks[other] = rank(other)
            heapq.heappush(queue, ranks[other])
    return order


@kernel
def eliminate(plan: Plan, values: Floats, weights: Floats) -> Ints:
    """Give the best bundle. An item that adds exactly nothing is left out."""
    best = np.zeros(plan.starts[-1])
    worth_taking = np.empty(plan.starts[-1], np.bool_)
    taken = np.empty(1 << (plan.cutsets.shape[1] - 1))
    child_cells = np.empty(len(taken), np.int64)
    for step in range(len(values)):
        _own_worth(plan, step, values, weights, taken)
        start, child = plan.starts[step], plan.last_child[step]
        while child >= 0:
            _match_cells(plan, step, child, child_cells)
            for cell in range(1 << plan.widths[step]):
                # This step's item is the lowest bit of each child's table.
                best[start + cell] += best[child_cells[cell]]
                taken[cell] += best[child_cells[cell] + 1]
            child = plan.sibling[child]
        for cell in range(1 << plan.widths[step]):
            worth_taking[start + cell] = taken[cell] > best[start + cell]
            best[start + cell] = max(taken[cell], best[start + cell])
    return _read_back(plan, worth_taking)


@inlined
def _own_worth(plan: Plan, step: int, values: Floats, weights: Floats, taken: Floats) -> None:
    """Fill in what the step's item and its pairs are worth, for each setting of its cutset."""
    taken[0] = values[plan.items[step]]
    for bit in range(plan.widths[step]):
        link = plan.links[step, bit]
        weight = 0.0 if link == NO_PAIR else weights[link]
        for cell in range(1 << bit):
            taken[cell + (1 << bit)] = taken[cell] + weight


@inlined
def _match_cells(plan: Plan, step: int, child: int, child_cells: Ints) -> None:
    """Fill in the child's cell that goes with each of this step's."""
    child_cells[0] = plan.starts[child]
    for bit in range(plan.widths[step]):
        stride = plan.strides[child, bit + 1]
        for cell in range(1 << bit):
            child_cells[cell + (1 << bit)] = child_cells[cell] + stride


@kernel
def _read_back(plan: Plan, worth_taking: Bools) -> Ints:
    """Decide the items from the last removed to the first, so that each one's cutset is known."""
    bundle = np.empty(len(plan.items), np.int64)
    for step in range(len(bundle) - 1, -1, -1):
        cell = plan.starts[step]
        for bit in range(plan.widths[step]):
            cell += bundle[plan.cutsets[step, bit]] << bit
        bundle[plan.items[step]] = worth_taking[cell]
    return bundle
