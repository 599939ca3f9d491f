"""The exact best bundle of a narrow utility graph, by variable elimination.

Robu and La Poutré (2006) try each setting of a cutset and solve the parts between alone. Elimination does
so recursively: an item's remaining neighbours are the cutset that parts it from the rest.
"""

import heapq
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import kernel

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
    best = np.empty(plan.starts[-1])
    worth_taking = np.empty(plan.starts[-1], np.bool_)
    gain = np.empty(1 << (plan.cutsets.shape[1] - 1))
    child_cell = np.empty(len(gain), np.int64)
    for step in range(len(values)):
        width, start = plan.widths[step], plan.starts[step]
        without = best[start : start + (1 << width)]
        gain[0], without[0] = values[plan.items[step]], 0.0
        for bit in range(width):
            link = plan.links[step, bit]
            weight = 0.0 if link == NO_PAIR else weights[link]
            for cell in range(1 << bit):
                gain[cell + (1 << bit)], without[cell + (1 << bit)] = gain[cell] + weight, 0.0
        child = plan.last_child[step]
        while child >= 0:
            child_cell[0] = plan.starts[child]
            for bit in range(width):
                stride = plan.strides[child, bit + 1]
                for cell in range(1 << bit):
                    child_cell[cell + (1 << bit)] = child_cell[cell] + stride
            for cell in range(1 << width):
                # This step's item is the lowest bit of each child's table.
                without[cell] += best[child_cell[cell]]
                gain[cell] += best[child_cell[cell] + 1]
            child = plan.sibling[child]
        for cell in range(1 << width):
            worth_taking[start + cell] = gain[cell] > without[cell]
            without[cell] = max(gain[cell], without[cell])

    bundle = np.empty(len(values), np.int64)
    for step in range(len(values) - 1, -1, -1):
        cell = plan.starts[step]
        for bit in range(plan.widths[step]):
            cell += bundle[plan.cutsets[step, bit]] << bit
        bundle[plan.items[step]] = worth_taking[cell]
    return bundle
