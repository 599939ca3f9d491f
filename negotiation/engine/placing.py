"""Place a small graph's items on a staggered grid, where no label can cover another."""

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

from decisionsite.core.arrays import Floats, Ints

COLUMNS = 4
ROW_HEIGHT = 0.3
"""In column widths."""
ATTEMPTS = 12
BLOCKED = 2.0
"""The extra cost of a line that runs through a third place on the grid, and so seems to touch its item."""


def place(pairs: Ints) -> dict[int, tuple[float, int]]:
    """Give each item's position from 0 to 1 across, and its row, keeping the lines short."""
    graph = nx.Graph(pairs.tolist())
    if not graph:
        return {}
    rows, columns = np.divmod(np.arange(COLUMNS * (len(graph) * 5 // (4 * COLUMNS) + 1)), COLUMNS)
    spots = np.column_stack([columns + rows % 2 / 2, rows * ROW_HEIGHT])
    costs = _line_costs(spots)
    links = np.pad(nx.to_numpy_array(graph), (0, len(spots) - len(graph)))
    attempts = [_untangle(_from_springs(graph, spots, seed), links, costs) for seed in range(ATTEMPTS)]
    best = min(attempts, key=lambda chosen: (links * costs[np.ix_(chosen, chosen)]).sum())[: len(graph)]
    used_rows = np.unique(rows[best], return_inverse=True)[1]
    across = (spots[best, 0] + 0.5) / (COLUMNS + 0.5)
    return dict(zip(graph, zip(across.tolist(), used_rows.tolist(), strict=True), strict=True))


def _line_costs(spots: Floats) -> Floats:
    lines = spots[None] - spots[:, None]
    squares = (lines**2).sum(axis=2)
    along = np.einsum("abx,acx->abc", lines, lines) / squares.clip(min=1e-9)[..., None]
    aside = squares[:, None] - along**2 * squares[..., None]
    blocked = (along > 0.01) & (along < 0.99) & (aside < 0.01)
    return np.asarray(squares + BLOCKED * blocked.sum(axis=2))


def _from_springs(graph: nx.Graph, spots: Floats, seed: int) -> Ints:
    """Give a spot to each item, near where springs would put it, followed by the spots left empty."""
    free = np.array(list(nx.spring_layout(graph, seed=seed).values()))
    wanted = (free.argsort(axis=0).argsort(axis=0) + 0.5) / len(free) * spots.max(axis=0)
    taken = linear_sum_assignment(((wanted[:, None] - spots) ** 2).sum(axis=2))[1]
    return np.concatenate([taken, np.setdiff1d(np.arange(len(spots)), taken)])


def _untangle(chosen: Ints, links: Floats, costs: Floats) -> Ints:
    """Swap two spots for as long as that shortens the lines."""
    while True:
        between = costs[np.ix_(chosen, chosen)]
        if_moved = links @ between
        change = if_moved - if_moved.diagonal()[:, None]
        change = change + change.T + 2 * links * between
        if change.min() > -1e-9:
            return chosen
        swap = np.array(np.unravel_index(change.round(9).argmin(), change.shape))
        chosen[swap] = chosen[swap[::-1]]
