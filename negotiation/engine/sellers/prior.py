"""What the Bayesian seller believes before she has said anything.

His unknowns form one vector: each item's value less its cost; each pair's weight; a level and a slope in
cost, for the price above which she asks for an item; and a few numbers for her margin over time. All are
counted in units of how much buyers differ on an item. What that unit is in money is a further unknown.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag

from decisionsite.core.arrays import Floats
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.tastes import learn_tastes

SHARPENING = 1.3
"""Recording errors and knock-on choices flatten popularity, so appeal varies more than it seems to."""
WEIGHT_DOUBT, LEAST_WEIGHT_DOUBT = 0.6, 0.3
"""How far one buyer's weight for a pair strays: a share of the typical weight, and a constant."""
MOOD_DOUBT = 0.25
"""How far she values all items above or below the typical buyer."""
LEVEL_DOUBT, SLOPE_DOUBT = 0.6, 0.35
UNIT_DOUBT = 0.4
"""The standard deviation of the unit's logarithm. It doubles where costs give no clue to it."""
SHOP_COST, SHOP_MARKUP, SHOP_MARKUP_DOUBT = 2.0, 0.8, 0.5
"""In a shop, in units: the mean cost, and how far above cost the past purchases were priced."""
SHOP_SCALING = 0.8
"""How closely, in a shop, the differences between buyers follow an item's cost."""
MARGIN_SHARE = 0.4
"""The size of her opening margin, against the value of a typical basket."""


class Gaussian(NamedTuple):
    mean: Floats
    covariance: Floats


@dataclass(frozen=True, eq=False)
class Prior:
    belief: Gaussian
    spreads: Floats
    """How much buyers differ on each item."""
    relative_costs: Floats
    """Each cost over the mean cost, less 1."""
    unit: float
    unit_doubt: float
    margins: Floats
    """By round, what each of the last unknowns adds to her margin."""


def make_prior(brief: Brief) -> Prior:
    """Read the history between two extremes.

    Where dearer items were clearly bought less, values do not follow costs, and the slope reveals the unit.
    Otherwise this is a shop: people value dear things more, and bought them at a mark-up.
    """
    graph, history = brief.graph, brief.history
    tastes = learn_tastes(history, graph)
    mean_cost = float(brief.costs.mean()) or 1.0
    relative = (brief.costs - brief.costs.mean()) / mean_cost
    sampling_error = 3 / (history.baskets + 1)
    appeal = SHARPENING * tastes.appeal + (SHARPENING - 1) * graph.pull(tastes.weights, history.shares)
    errors = sampling_error + 0.02 * (1 + graph.pull(tastes.weights**2, np.ones(graph.count)))
    appeal, slope, evidence = _against_cost(appeal, errors, relative)
    shop = float(np.clip((3 - evidence) / 2, 0, 1))
    spreads = 1 + shop * SHOP_SCALING * relative
    unit = mean_cost / (shop * SHOP_COST + (1 - shop) * slope)

    pair_spreads = spreads[graph.pairs].min(axis=1)
    # She tends to expect a price a little below the mean cost.
    threshold = (1 - shop) * slope * np.array([0.2, 1])
    mean = np.concatenate([spreads * appeal, pair_spreads * tastes.weights, threshold])
    weight_doubts = pair_spreads * (WEIGHT_DOUBT * np.abs(tastes.weights) + LEAST_WEIGHT_DOUBT)
    doubts = np.concatenate(
        [spreads * np.sqrt(1 + sampling_error), weight_doubts, [LEVEL_DOUBT, SLOPE_DOUBT]]
    )
    mood = np.concatenate([spreads, np.zeros(len(graph.pairs) + 2)])
    # A mark-up means higher values than the purchases show, and leaves her wishes as they were.
    markup = shop * np.concatenate([mood[:-2], [-1, -shop * SHOP_SCALING]])
    shared = np.array([MOOD_DOUBT * mood, SHOP_MARKUP_DOUBT * markup])
    typical_basket = (history.bought + 1) / (history.baskets + 2) @ (brief.costs / unit + 1.4 * spreads)
    margins = _margin_curves(brief.rounds) * MARGIN_SHARE * (typical_basket + 5)
    belief = Gaussian(
        np.concatenate([mean + SHOP_MARKUP * markup, np.zeros(margins.shape[1])]),
        block_diag(np.diag(doubts**2) + shared.T @ shared, np.eye(margins.shape[1])),
    )
    return Prior(belief, spreads, relative, unit, UNIT_DOUBT * (1 + shop), margins)


def _against_cost(appeal: Floats, errors: Floats, relative_costs: Floats) -> tuple[Floats, float, float]:
    """Fit a line to appeal against cost, and draw each item towards it as far as its error variance allows.

    Also gives how steeply the line falls, and by how many standard errors.
    """
    scatter = relative_costs @ relative_costs + 1e-9
    slope = -(relative_costs @ appeal) / scatter
    line = appeal.mean() - slope * relative_costs
    residual = max(np.var(appeal - line), errors.mean() + 0.02)
    real = residual - errors.mean()
    return (
        line + (appeal - line) * real / (real + errors),
        float(slope),
        float(slope * np.sqrt(scatter / residual)),
    )


def _margin_curves(rounds: int) -> Floats:
    """Give a small constant, and the four shapes that best span early, even and late concession."""
    time = np.linspace(0, 1, rounds + 1)[:, None]
    curves = 1 - time ** (2 ** np.linspace(-1.3, 1.3, 15))
    shapes, sizes, _ = np.linalg.svd(curves / np.sqrt(curves.shape[1]), full_matrices=False)
    return np.column_stack([np.full(rounds + 1, 0.15), (shapes * sizes)[:, :4]])
