"""The fast learner: many short runs of the compiled search, with its effort counted in steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import cycle

import numpy as np

from decisionsite.core.arrays import Floats
from sorting.engine.annealing.schedule import Schedule
from sorting.engine.annealing.sweeps import anneal
from sorting.engine.model import VETOES, Veto
from sorting.engine.ranks import CLEAR, SUPPORT, Examples, Fit, Rule
from sorting.engine.rows import rows_of
from sorting.engine.tidy import with_rounder_weights, without_idle_vetoes

RUNS, SWEEPS = 24, 80
"""Many short runs found better rules than a few long ones."""
SAMPLE = 2000
"""With more examples than this, a quarter of them finds the rule, and all of them only refine it."""
REFINING_SWEEPS = 60
HEAT, REFINING_HEAT, COLD = 0.05, 0.02, 0.15
"""Temperatures, in errors. The first two grow as chance does, with the root of the number of examples."""
BLURS = np.geomspace(0.25, 0.025, 8)
"""How far, in heaviest weights, a near miss is softened at each stage. It shows weights where to go."""
SHARP_STAGES = 4
"""The last stages count errors and nothing else."""
FIRST_STAGES, REFINING_STAGE = (0, 4, 8), 4
"""Runs start at these stages in turn: softening helps on most tables, and misleads on some."""


def search(examples: Examples, rng: np.random.Generator, least_share: float, runs: int) -> Iterator[Fit]:
    """Yield the best plain rule found, then one with a binary veto, then one with a coalitional veto.

    Each keeps the rule before it unless it makes fewer errors.
    """
    # Only many examples can tell finer weights apart.
    heaviest = 16 if len(examples) < 1000 else 64 if len(examples) < 8000 else 256
    for fit in _Search(rng, least_share, runs, heaviest).fits(examples):
        yield fit._replace(rule=with_rounder_weights(examples, fit.rule, least_share))


@dataclass(frozen=True)
class _Search:
    rng: np.random.Generator
    least_share: float
    runs: int
    heaviest: int

    def fits(self, examples: Examples) -> Iterator[Fit]:
        rows = rows_of(examples)
        refining = len(examples) > SAMPLE
        scouted = self._scout(examples)
        best, fewest, history = None, np.inf, []
        for veto in VETOES:
            schedule = self._schedule(examples, veto, refining)
            starts = [next(scouted)] if refining else self._starts(examples, veto, best)
            first_stages = [REFINING_STAGE] if refining else cycle(FIRST_STAGES)
            for start, stage in zip(starts, first_stages, strict=False):
                if fewest == rows.unavoidable:
                    break
                losses = schedule.losses[stage:]
                rule, errors = anneal(rows, start, schedule._replace(losses=losses), self.rng)
                history.append(errors)
                if errors.min() < fewest:
                    best, fewest = rule, errors.min()
            assert best is not None
            best = without_idle_vetoes(examples, best)
            fewest = examples.errors(best)
            yield Fit(best, 1 - np.minimum.accumulate(np.concatenate([*history, [fewest]])) / len(examples))

    def _scout(self, examples: Examples) -> Iterator[Rule]:
        part = examples.take(self.rng.choice(len(examples), max(SAMPLE, len(examples) // 4), replace=False))
        for fit in self.fits(part):
            yield examples.widen(fit.rule, part)

    def _starts(self, examples: Examples, veto: Veto, simpler: Rule | None) -> Iterator[Rule]:
        for run in range(self.runs):
            yield simpler.copy() if simpler and run < self.runs // 4 else self._random_rule(examples, veto)

    def _random_rule(self, examples: Examples, veto: Veto) -> Rule:
        criteria, weight = len(examples.levels), self.heaviest // 2
        cuts = np.zeros((2, examples.boundaries, criteria), np.int64)
        cuts[SUPPORT] = np.sort(self.rng.uniform(0.15, 0.85, cuts.shape[1:]), axis=0) * (examples.levels + 1)
        needed = np.full(2, criteria * weight)
        needed[SUPPORT] = np.ceil(needed[SUPPORT] * self.rng.uniform(max(0.3, self.least_share), 0.8))
        if veto == "coalitional" and criteria > 1:
            needed[CLEAR] -= weight
            if self.rng.random() < 0.5:
                # A veto that takes many objections does not grow from one that has none.
                cuts[CLEAR] = cuts[SUPPORT] * self.rng.uniform(0.5, 1)
                needed[CLEAR] -= weight * self.rng.integers(criteria // 2)
        return Rule(cuts, np.full((2, criteria), weight), needed)

    def _schedule(self, examples: Examples, veto: Veto, refining: bool) -> Schedule:
        heat, sweeps = (REFINING_HEAT, REFINING_SWEEPS) if refining else (HEAT, SWEEPS)
        return Schedule(
            temperatures=np.geomspace(max(0.5, heat * len(examples) ** 0.5), COLD, sweeps),
            losses=_losses(len(examples.levels), self.heaviest),
            layers=1 if veto == "none" else 2,
            weighted_layers=2 if veto == "coalitional" else 1,
            heaviest=self.heaviest,
            least_share=self.least_share,
        )


@cache
def _losses(criteria: int, heaviest: int) -> Floats:
    reach = (criteria + 1) * heaviest
    margins = np.arange(-reach, reach) + 0.5
    # The likelihood of a label that is wrong one time in twenty, scaled to run from 0 to 1.
    likelihoods = 0.5 + 0.45 * np.tanh(margins / (2 * heaviest * BLURS[:, None]))
    above = np.vstack([np.log(0.95 / likelihoods) / np.log(19), np.tile(margins < 0, (SHARP_STAGES, 1))])
    return np.stack([above[:, ::-1], above], axis=1)
