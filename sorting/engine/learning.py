"""Learn a model with any of the three learners."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from decisionsite.core.progress import Advance, unwatched
from sorting.engine import fast
from sorting.engine.model import VETOES, Model, Veto
from sorting.engine.ranks import Examples, Fit
from sorting.engine.tidy import simplified

FITTING, SPLITTING, TESTING = range(3)
"""Each task draws from a stream of its own, so that leaving one out changes no other."""


@dataclass(frozen=True)
class Learner:
    categories: int
    seed: int
    kind: Literal["fast", "population", "exact"] = "fast"
    least_share: float = 0.0
    """The least share of the weight that a majority may be."""
    best_by: Literal["accuracy", "auc"] = "accuracy"
    seconds: float = 60.0
    """The exact learner's time limit."""
    runs: int = fast.RUNS
    """How often the fast learner starts anew."""

    def rng(self, *stream: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, *stream])

    def learn(self, examples: Examples, veto: Veto, progress: Advance = unwatched) -> tuple[Model, Fit]:
        fit = next(self.search(examples, [veto], self.rng(FITTING), progress))
        return simplified(examples.model(fit.rule, self.categories), self.least_share), fit

    def search(
        self,
        examples: Examples,
        vetoes: list[Veto],
        rng: np.random.Generator,
        progress: Advance = unwatched,
    ) -> Iterator[Fit]:
        """Yield a rule for each kind of veto, simplest first."""
        # The other learners are imported late: PuLP takes longer to load than the fast one to run.
        if self.kind == "population":
            from sorting.engine import population

            for veto in vetoes:
                yield population.search(examples, veto, rng, self.least_share, self.best_by, progress)
            return
        fits = islice(fast.search(examples, rng, self.least_share, self.runs), VETOES.index(vetoes[-1]) + 1)
        for veto, fit in zip(VETOES, fits, strict=False):
            if veto in vetoes and self.kind == "exact":
                from sorting.engine import exact

                yield exact.search(examples, veto, fit.rule, self.least_share, self.seconds)
            elif veto in vetoes:
                yield fit
