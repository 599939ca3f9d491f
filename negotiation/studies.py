"""The two studies of Robu and La Poutré (2006): how much history the graph needs, and where to cut it off."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TypeAlias, get_args

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.progress import Progress
from negotiation.engine.graph import Graph
from negotiation.engine.markets import RandomMarket
from negotiation.engine.sellers import STRATEGIES
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.similarity import MEASURES, History, partial, strongest_pairs
from negotiation.engine.threads import one_thread
from negotiation.engine.trials import Trial
from negotiation.options import Similarity, StudyOptions
from negotiation.result import CutOff, Recovery, Study
from negotiation.simulation import draw_trial, estimate, random_market, share_estimate

HISTORIES = (30, 100, 300, 1000, 3000)
CUT_OFFS = (0.25, 0.5, 1.0, 1.5, 2.0, 3.0)

Pairs: TypeAlias = frozenset[tuple[int, int]]


def study(options: StudyOptions, seed: int, progress: Progress) -> Study:
    rng = np.random.default_rng(seed)
    found, baselines, cuts = [], [], []
    with one_thread():
        for run in range(options.runs):
            progress(run / options.runs, f"Studying market {run + 1} of {options.runs}")
            market = random_market(options, run, rng)
            deals = market.past_deals(max(*HISTORIES, options.deals), rng)
            found.append(list(_recoveries(market, deals)))
            trial = draw_trial(market, options, rng)
            baseline, losses = _losses(
                trial, History.of(deals[: options.deals]), options.strategy, seed + run
            )
            baselines.append(baseline)
            cuts.append(losses)
    points = [(count, name) for count in HISTORIES for name in get_args(Similarity)]
    return Study(
        items=options.item_count,
        pairs=options.pair_count,
        deals=options.deals,
        runs=options.runs,
        rounds=options.rounds,
        strategy=options.strategy,
        with_true_graph=share_estimate(baselines),
        recoveries=[
            Recovery(similarity=name, deals=count, found=share_estimate(shares))
            for (count, name), shares in zip(points, np.transpose(found), strict=True)
        ],
        cut_offs=[
            CutOff(
                pairs_per_item=cut_off,
                missing=missing.mean(),
                spurious=spurious.mean(),
                missing_loss=estimate(missing_loss),
                spurious_loss=estimate(spurious_loss),
            )
            for cut_off, (missing, spurious, missing_loss, spurious_loss) in zip(
                CUT_OFFS, np.transpose(cuts, (1, 2, 0)), strict=True
            )
        ],
    )


def _recoveries(market: RandomMarket, deals: Ints) -> Iterator[float]:
    """Give the share of the true pairs among as many of the strongest, by history and then by measure."""
    true = _as_set(market.graph.pairs)
    for count in HISTORIES:
        history = History.of(deals[:count])
        for name in get_args(Similarity):
            yield len(true & _as_set(strongest_pairs(MEASURES[name](history), history, len(true)))) / len(
                true
            )


def _losses(trial: Trial, history: History, strategy: str, seed: int) -> tuple[float, Floats]:
    """Negotiate with the true graph, then without the pairs each cut-off misses, and with those it adds."""
    graph, similarity = trial.preferences.graph, partial(history)
    brief = Brief(trial.costs, history, graph, trial.rounds, seed)

    @cache
    def efficiency(pairs: Pairs) -> float:
        known = Graph(graph.count, np.array(sorted(pairs), dtype=np.int64).reshape(-1, 2))
        return trial.outcome(trial.meet(STRATEGIES[strategy](replace(brief, graph=known)))).efficiency

    true = _as_set(graph.pairs)
    kept = [_as_set(strongest_pairs(similarity, history, round(k * graph.count))) for k in CUT_OFFS]

    def losses(graphs: list[Pairs]) -> tuple[Floats, Floats]:
        """Fit one loss per wrong pair, as luck moves a negotiation far more than a few pairs do."""
        wrong = np.array([len(pairs ^ true) for pairs in [true, *graphs]], dtype=float)
        reached = np.array([efficiency(pairs) for pairs in [true, *graphs]])
        centred = wrong - wrong.mean()
        return wrong[1:], wrong[1:] * -(centred @ reached) / (centred @ centred or 1)

    missing, missing_loss = losses([true & pairs for pairs in kept])
    spurious, spurious_loss = losses([true | pairs for pairs in kept])
    return efficiency(true), np.column_stack([missing, spurious, missing_loss, spurious_loss])


def _as_set(pairs: Ints) -> Pairs:
    return frozenset(map(tuple, pairs.tolist()))
