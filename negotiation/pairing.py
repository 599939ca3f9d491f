"""Find the item graph of her purchases."""

import math

import numpy as np
from scipy.special import pdtr

from decisionsite.core.errors import InputError, Issue
from decisionsite.core.progress import Progress
from decisionsite.core.wording import counted
from negotiation.engine.placing import place
from negotiation.engine.similarity import MEASURES, History, chance_level, strongest_pairs
from negotiation.intake.purchases import Purchases
from negotiation.options import GraphOptions
from negotiation.result import ItemGraph, Pair, Place, Relation

MATRIX_ITEMS = 300
FLUKES = 0.01
"""How many pairs in all may be expected to pass for substitutes on their count alone."""
DRAWN_PAIRS, DRAWN_SUBSTITUTES = 36, 8
"""More cannot be read. Substitutes are weaker by nature, so some places are kept for them."""


def find_pairs(purchases: Purchases, options: GraphOptions, progress: Progress) -> ItemGraph:
    progress(0.3, "Comparing the items")
    history = purchases.history(len(purchases.items))
    similarity = MEASURES[options.similarity](history)
    most = max(round(options.pairs_per_item * len(similarity)), 1)
    kept = strongest_pairs(similarity, history, most, options.min_together)
    if not len(kept):
        message = (
            f"This history is too thin to use: in its {counted(history.baskets, 'basket')}, no two items are "
            f"together {counted(options.min_together, 'time')}. Add more baskets, or lower that minimum."
        )
        raise InputError(Issue(message=message, input="purchases"))
    # A cosine is never negative, and is high for any two popular items, so it cannot vouch for itself.
    signed = MEASURES["correlation"](history) if options.similarity == "cosine" else similarity
    pairs = [
        Pair(
            first=a,
            second=b,
            similarity=round(similarity[a, b], 9),
            together=history.together[a, b],
            relation=_relation(history, a, b, signed[a, b]),
        )
        for a, b in kept.tolist()
    ]
    progress(0.8, "Drawing the graph")
    drawn = _worth_drawing(pairs)
    return ItemGraph(
        similarity=options.similarity,
        min_together=options.min_together,
        baskets=history.baskets,
        items=purchases.items,
        bought=history.bought.tolist(),
        pairs=pairs,
        matrix=(np.round(similarity[:MATRIX_ITEMS, :MATRIX_ITEMS], 6) + 0.0).tolist(),
        drawn=drawn,
        places=[
            Place(item=item, across=across, row=row) for item, (across, row) in place(kept[drawn]).items()
        ],
    )


def _relation(history: History, a: int, b: int, correlation: float) -> Relation:
    if abs(correlation) > chance_level(history):
        return "complements" if correlation > 0 else "substitutes"
    # Two uncommon items have a small correlation even if they never meet, so their count may tell instead.
    as_seldom = pdtr(history.together[a, b], history.bought[a] * history.bought[b] / history.baskets)
    flukes = as_seldom * math.comb(len(history.together), 2)
    return "substitutes" if correlation < 0 and flukes < FLUKES else "unclear"


def _worth_drawing(pairs: list[Pair]) -> list[int]:
    clear = [index for index, pair in enumerate(pairs) if pair.relation != "unclear"]
    reserved = [index for index in clear if pairs[index].relation == "substitutes"][:DRAWN_SUBSTITUTES]
    return sorted(list(dict.fromkeys(reserved + clear))[:DRAWN_PAIRS])
