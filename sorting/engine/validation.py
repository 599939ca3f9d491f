"""Judge a learner on examples that it has not seen."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints
from decisionsite.core.progress import Advance, unwatched
from decisionsite.core.threads import on_all_cores
from sorting.engine.learning import SPLITTING, TESTING, Learner
from sorting.engine.model import Veto
from sorting.engine.ranks import Examples

FOLDS = 5
FEW_TESTS, MOST_REPEATS = 600, 3
"""A small table is split several times, since one cross-validation of it is largely luck."""
ENOUGH_TESTS = 10_000
"""This many tests measure an accuracy to half a point, so any further folds are skipped."""
MANY_SCORES, FEWER_RUNS = 12_000, 8
"""A large table's folds get a shorter search, or they would take many times as long as its rule."""
LEAST_GAIN, LEAST_CERTAINTY = 0.003, 0.5
"""A richer model must gain this much accuracy, and this many standard errors, on a simpler one."""


class Fold(NamedTuple):
    learning: Ints
    """In random order, so that any first part of it is a fair sample."""
    testing: Ints


def make_folds(categories: Ints, learner: Learner) -> list[Fold]:
    """Deal the examples into folds, each with its share of every category."""
    rng, size = learner.rng(SPLITTING), len(categories)
    folds = []
    for _ in range(min(MOST_REPEATS, -(-FEW_TESTS // size))):
        shuffled = rng.permutation(size)
        hands = np.empty(size, dtype=int)
        hands[np.argsort(categories[shuffled], kind="stable")] = np.arange(size) % FOLDS
        folds += [Fold(shuffled[hands != hand], shuffled[hands == hand]) for hand in range(min(FOLDS, size))]
    return folds[: -(-ENOUGH_TESTS // len(folds[0].testing))]


@dataclass(frozen=True)
class Trial:
    """For each kind of veto, how often each tested example was sorted rightly."""

    hits: dict[Veto, Floats]

    def accuracy(self, veto: Veto) -> float:
        return float(self.hits[veto].mean())

    def choice(self) -> Veto:
        """Choose the simplest kind that is level with the best."""
        best = self.hits[max(self.hits, key=self.accuracy)]

        def is_level(veto: Veto) -> bool:
            gains = best - self.hits[veto]
            return bool(gains.mean() <= max(LEAST_GAIN, LEAST_CERTAINTY * gains.std() / len(gains) ** 0.5))

        return next(filter(is_level, self.hits))


def cross_validate(
    scores: Floats,
    categories: Ints,
    learner: Learner,
    vetoes: list[Veto],
    folds: list[Fold],
    progress: Advance = unwatched,
) -> Trial:
    if scores.size > MANY_SCORES:
        learner = replace(learner, runs=FEWER_RUNS)

    def test(number: int) -> list[Bools]:
        learning, testing = folds[number]
        examples = Examples.of(scores[learning], categories[learning])
        if not examples.boundaries:
            return [categories[testing] == examples.used[0]] * len(vetoes)
        fits = learner.search(examples, vetoes, learner.rng(TESTING, number))
        models = [examples.model(fit.rule, learner.categories) for fit in fits]
        return [model.assign(scores[testing]) == categories[testing] for model in models]

    # The other learners spend their time in Python and HiGHS, where more threads would not help.
    outcomes = on_all_cores(test, range(len(folds)), progress, None if learner.kind == "fast" else 1)
    hits, tests = np.zeros((len(vetoes), len(scores))), np.zeros(len(scores))
    for fold, right in zip(folds, outcomes, strict=True):
        tests[fold.testing] += 1
        hits[:, fold.testing] += right
    return Trial(dict(zip(vetoes, hits[:, tests > 0] / tests[tests > 0], strict=True)))
