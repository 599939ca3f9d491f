"""The examples and the rule as every learner sees them: in ranks, since only the order of scores matters."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints
from sorting.engine.model import Model

SUPPORT, CLEAR = 0, 1
"""A rule's two layers. Being clear of a veto is itself a weighted majority, so one code learns both."""


class Rule(NamedTuple):
    """An example passes a layer when the criteria whose rank reaches the cut have the needed weight."""

    cuts: Ints
    """Layers x boundaries x criteria. They rise with the boundary, and no clear cut is above its support."""
    weights: Ints
    """Layers x criteria."""
    needed: Ints

    @classmethod
    def plain(cls, cuts: Ints, weights: Ints, needed: int) -> "Rule":
        return cls(
            np.stack([cuts, np.zeros_like(cuts)]).astype(np.int64),
            np.stack([weights, np.ones_like(weights)]).astype(np.int64),
            np.array([needed, len(weights)], dtype=np.int64),
        )

    def copy(self) -> "Rule":
        return Rule(self.cuts.copy(), self.weights.copy(), self.needed.copy())

    def totals(self, ranks: Ints, layer: int) -> Ints:
        """Give the weight that each example gathers in a layer, as boundaries x examples."""
        return np.stack([(ranks >= cuts) @ self.weights[layer] for cuts in self.cuts[layer]])

    def passes(self, ranks: Ints, layer: int) -> Bools:
        passing: Bools = self.totals(ranks, layer) >= self.needed[layer]
        return passing

    def assign(self, ranks: Ints) -> Ints:
        categories: Ints = (self.passes(ranks, SUPPORT) & self.passes(ranks, CLEAR)).sum(axis=0)
        return categories


class Fit(NamedTuple):
    """What a learner found."""

    rule: Rule
    history: Floats
    """The best accuracy on the examples after each step of the search."""
    fewest_errors: int | None = None
    """No rule makes fewer errors than this, where that is proven."""


@dataclass(frozen=True)
class Examples:
    """Sorted examples. Categories that have none are left out, and come back empty in the model."""

    ranks: Ints
    categories: Ints
    values: list[Floats]
    """Each criterion's distinct scores, rising."""
    used: Ints
    """The caller's number for each category."""

    @classmethod
    def of(cls, scores: Floats | Ints, categories: Ints) -> "Examples":
        values, ranks = zip(*(np.unique(column, return_inverse=True) for column in scores.T), strict=True)
        used, dense = np.unique(categories, return_inverse=True)
        return cls(np.stack(ranks, axis=1).astype(np.int32), dense, list(values), used)

    def __len__(self) -> int:
        return len(self.categories)

    @property
    def boundaries(self) -> int:
        return len(self.used) - 1

    @cached_property
    def levels(self) -> Ints:
        """Each criterion's number of ranks, which is also the cut that nobody reaches."""
        return np.array([len(values) for values in self.values], dtype=np.int64)

    @cached_property
    def scores(self) -> Floats:
        return np.stack(
            [values[ranks] for values, ranks in zip(self.values, self.ranks.T, strict=True)], axis=1
        )

    def errors(self, rule: Rule) -> int:
        return int(np.count_nonzero(rule.assign(self.ranks) != self.categories))

    def take(self, rows: Ints) -> "Examples":
        """Rank some rows anew, with their present ranks as their scores."""
        return replace(
            Examples.of(self.ranks[rows], self.used), categories=self.categories[rows], used=self.used
        )

    def widen(self, rule: Rule, part: "Examples") -> Rule:
        """Restate in these ranks a rule for a part that was taken from them."""
        cuts = [
            np.append(ranks, level)[rule.cuts[..., criterion]]
            for criterion, (ranks, level) in enumerate(zip(part.values, self.levels, strict=True))
        ]
        return rule.copy()._replace(cuts=np.stack(cuts, axis=-1).astype(np.int64))

    def model(self, rule: Rule, categories: int) -> Model:
        """Turn a rule's ranks back into scores, for this many categories."""
        profiles, vetoes = np.full((2, self.boundaries + 2, len(self.values)), -np.inf)
        for (boundary, criterion), cut in np.ndenumerate(rule.cuts[SUPPORT]):
            at = boundary + 1, criterion
            profiles[at] = _profile(self.values[criterion], int(cut))
            vetoes[at] = _veto(
                self.values[criterion], int(rule.cuts[CLEAR, boundary, criterion]), profiles[at]
            )
        # Everything passes the boundaries below the used categories, and nothing those above them.
        profiles[-1], vetoes[-1] = np.inf, vetoes[-2]
        rows = np.searchsorted(self.used, np.arange(categories - 1), side="right")
        objection = int(rule.weights[CLEAR].sum() - rule.needed[CLEAR] + 1)
        weights, veto_weights = rule.weights
        return Model(
            profiles[rows], weights, int(rule.needed[SUPPORT]), vetoes[rows], veto_weights, objection
        )


def _profile(values: Floats, cut: int) -> float:
    if cut in (0, len(values)):
        return math.inf if cut else -math.inf
    below, above = values[cut - 1 : cut + 1].tolist()
    limit = _round_middle(below, above)
    return limit if below < limit <= above else float(above)


def _veto(values: Floats, cut: int, profile: float) -> float:
    if cut in (0, len(values)):
        return float(values[-1]) if cut else -math.inf
    below, above = values[cut - 1 : cut + 1].tolist()
    limit = _round_middle(below, above)
    return limit if below <= limit < min(above, profile) else float(below)


def _round_middle(below: float, above: float) -> float:
    """Pick a number that people would say, near the middle of a gap in the scores.

    >>> _round_middle(118, 131), _round_middle(135, 140), _round_middle(0.512, 0.547)
    (120.0, 140.0, 0.53)
    """
    gap = 1.001 * (above - below)  # In floating point, 0.3 - 0.2 is a little under 0.1.
    if not 1e-300 < gap < 1e300:
        return above
    digits = -math.floor(math.log10(gap))
    step = 10.0**-digits * (5 if gap * 10.0**digits >= 5 else 1)
    return round(round((below + above) / 2 / step) * step, digits)
