"""The population learner of Sobrie, Mousseau and Pirlot, with or without a veto."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.progress import Advance
from sorting.engine.annealing.cuts import allowed_cuts
from sorting.engine.measures import area_under_curve
from sorting.engine.model import Veto
from sorting.engine.ranks import CLEAR, SUPPORT, Examples, Fit, Rule
from sorting.engine.weights import best_weights

MODELS, ROUNDS, PASSES = 10, 10, 20
GENEROSITY = 10
"""A veto can only lower an example, so beside one it costs this much more to place an example too low."""


def search(
    examples: Examples,
    veto: Veto,
    rng: np.random.Generator,
    least_share: float,
    best_by: Literal["accuracy", "auc"],
    progress: Advance,
) -> Fit:
    """Improve each rule's weights and profiles in rounds, drawing the worse half anew after each."""
    breeder = _Breeder(examples, veto, rng, least_share)
    merit = breeder.accuracy if best_by == "accuracy" else breeder.area
    rules: list[Rule] = []
    champions: list[Rule] = []
    for number in range(ROUNDS):
        progress(number / ROUNDS)
        rules = rules[: MODELS - MODELS // 2]
        rules += [breeder.first_rule() for _ in range(MODELS - len(rules))]
        rules = sorted(map(breeder.improve, rules), key=merit, reverse=True)
        champions.append(max([*champions[-1:], rules[0]], key=merit))
        if not examples.errors(champions[-1]):
            break
    return Fit(champions[-1], np.array([breeder.accuracy(rule) for rule in champions]))


@dataclass(frozen=True)
class _Breeder:
    examples: Examples
    veto: Veto
    rng: np.random.Generator
    least_share: float

    def accuracy(self, rule: Rule) -> float:
        return 1 - self.examples.errors(rule) / len(self.examples)

    def area(self, rule: Rule) -> float:
        examples = self.examples
        model = examples.model(rule, examples.used[-1] + 1)
        return area_under_curve(model, examples.scores, examples.used[examples.categories]) or 0.0

    def first_rule(self) -> Rule:
        """Draw each cut by how well its criterion alone tells the two categories apart, from the top down."""
        examples = self.examples
        rarity = len(examples) - np.bincount(examples.categories)
        cuts = np.tile(examples.levels, (examples.boundaries + 1, 1))
        for boundary in reversed(range(examples.boundaries)):
            lower, upper = (examples.ranks[examples.categories == boundary + side] for side in (0, 1))
            for criterion, highest in enumerate(cuts[boundary + 1]):
                below, above = (_counts_below(ranks[:, criterion], highest + 1) for ranks in (lower, upper))
                odds = (rarity[boundary] * below + rarity[boundary + 1] * (above[-1] - above))[:-1] + 1
                cuts[boundary, criterion] = self.rng.choice(len(odds), p=odds / odds.sum())
        return Rule.plain(cuts[:-1], np.ones_like(examples.levels), len(examples.levels))

    def improve(self, rule: Rule) -> Rule:
        rule = self._move_cuts(self._reweigh(rule, SUPPORT), SUPPORT)
        if self.veto == "none":
            return rule
        vetoing = rule.copy()
        if not rule.cuts[CLEAR].any():
            vetoing.cuts[CLEAR] = np.sort(self.rng.integers(rule.cuts[SUPPORT] + 1), axis=0)
        if self.veto == "coalitional":
            vetoing = self._reweigh(vetoing, CLEAR)
        return max(rule, self._move_cuts(vetoing, CLEAR), key=self.accuracy)

    def _reweigh(self, rule: Rule, layer: int) -> Rule:
        ranks, categories = self.examples.ranks, self.examples.categories
        should_pass, should_fail = categories > 0, categories < self.examples.boundaries
        if layer == CLEAR:
            unvetoed = rule.passes(ranks, SUPPORT).sum(axis=0)
            should_pass, should_fail = should_pass & (unvetoed >= categories), unvetoed > categories
        winners = ranks[should_pass] >= rule.cuts[layer, categories[should_pass] - 1]
        losers = ranks[should_fail] >= rule.cuts[layer, categories[should_fail]]
        terms = (self.least_share, 1 if self.veto == "none" else GENEROSITY) if layer == SUPPORT else ()
        rule = rule.copy()
        rule.weights[layer], rule.needed[layer] = best_weights(winners, losers, *terms)
        return rule

    def _move_cuts(self, rule: Rule, layer: int) -> Rule:
        """Give the best rule met in some passes over the cuts, each moving as likely as it is desirable."""
        examples, best, rule = self.examples, rule, rule.copy()
        other, totals = rule.passes(examples.ranks, 1 - layer), rule.totals(examples.ranks, layer)
        assigned, fewest = rule.assign(examples.ranks), examples.errors(rule)
        for boundary in list(range(examples.boundaries)) * PASSES:
            for criterion in self.rng.permutation(len(examples.levels)).tolist():
                spare = totals[boundary] - rule.needed[layer]
                cuts, desire = self._desirability(rule, layer, boundary, criterion, spare, assigned)
                if self.rng.random() >= desire.max():
                    continue
                old, ranks = rule.cuts[layer, boundary, criterion], examples.ranks[:, criterion]
                new = rule.cuts[layer, boundary, criterion] = self.rng.choice(cuts[desire == desire.max()])
                totals[boundary] += rule.weights[layer, criterion] * (1 * (ranks >= new) - (ranks >= old))
                assigned = ((totals >= rule.needed[layer]) & other).sum(axis=0)
                if (errors := int(np.count_nonzero(assigned != examples.categories))) <= fewest:
                    best, fewest = rule.copy(), errors
        return best

    def _desirability(
        self, rule: Rule, layer: int, boundary: int, criterion: int, spare: Ints, assigned: Ints
    ) -> tuple[Ints, Floats]:
        """Rate each cut that the neighbouring ones allow, by what it does to the examples that it crosses."""
        ranks, levels = self.examples.ranks[:, criterion], self.examples.levels[criterion]
        now, weight = rule.cuts[layer, boundary, criterion], rule.weights[layer, criterion]
        raising = ranks >= now
        # Seen along the move: 0 is the category that it pushes examples out of, and 1 the one they enter.
        given = np.where(
            raising, boundary + 1 - self.examples.categories, self.examples.categories - boundary
        )
        placed = np.where(raising, boundary + 1 - assigned, assigned - boundary)
        tips = np.where(raising, spare < weight, spare >= -weight)
        helped = (given == 1) & (placed == 0)  # The source's V where it tips, and W where not.
        spoiled = (given == 0) & (placed == 0) & tips  # Q
        worsened = (given == 0) & (placed == 1)  # R
        far = (given > 1) & (placed < 1)  # T
        favoured = ~raising & (layer == SUPPORT and self.veto != "none")
        gains = helped * np.where(tips, 2 + favoured, 0.5 + 0.5 * favoured) + 0.1 * far
        sizes = 1.0 * helped + far + 5 * spoiled + worsened
        low, high = allowed_cuts(rule, layer, boundary, criterion, levels)
        cuts = np.arange(low, high + 1)
        gain, size = (_counts_below(ranks, levels, amounts) for amounts in (gains, sizes))
        return cuts, np.abs(gain[cuts] - gain[now]) / np.maximum(np.abs(size[cuts] - size[now]), 1)


def _counts_below(ranks: Ints, highest: int, amounts: Floats | None = None) -> Floats:
    """Count the ranks under each cut from 0 to the highest."""
    return np.append(0.0, np.cumsum(np.bincount(ranks, amounts, highest)[:highest]))
