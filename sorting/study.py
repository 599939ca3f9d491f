"""Learn a rule from the examples, with all that the report says about how far to trust it."""

from dataclasses import replace

import numpy as np

from decisionsite.core.progress import Advance, Progress, stage
from sorting.engine.learning import Learner
from sorting.engine.measures import area_under_curve
from sorting.engine.model import VETOES, Veto
from sorting.engine.ranks import Examples, Fit
from sorting.engine.validation import FOLDS, Fold, cross_validate, make_folds
from sorting.explain import sort
from sorting.intake.examples import LearningSet
from sorting.options import LearnOptions
from sorting.result import Alternatives, Learned, Point, Tried
from sorting.saved import SavedModel

CURVE_SHARES = (0.125, 0.25, 0.5)


def study(examples: LearningSet, options: LearnOptions, seed: int, progress: Progress) -> Learned:
    scores, given = examples.scores, examples.given
    fast = Learner(len(examples.categories), seed, least_share=0.5 if options.at_least_half else 0.0)
    learner = replace(fast, kind=options.learner, best_by=options.best_by, seconds=options.time_limit)
    folds = make_folds(given, fast)
    vetoes = list(VETOES) if options.veto == "auto" else [options.veto]
    trial = cross_validate(
        scores, given, fast, vetoes, folds, stage(progress, 0.05, 0.4, "Testing rules on held-out examples")
    )
    veto = trial.choice()
    model, fit = learner.learn(
        Examples.of(scores, given), veto, stage(progress, 0.4, 0.6, "Learning the rule")
    )
    curve = _curve(examples, fast, veto, folds, stage(progress, 0.6, 0.7, "Drawing the learning curve"))
    curve.append(Point(at=len(folds[0].learning), accuracy=trial.accuracy(veto)))
    own_trial = trial
    if learner.kind != "fast":
        hurried = replace(learner, seconds=learner.seconds / FOLDS)
        own_trial = cross_validate(
            scores, given, hurried, [veto], folds[:FOLDS], stage(progress, 0.7, 0.95, "Cross-validating")
        )
    values = (scores * [criterion.sign for criterion in examples.criteria]).T.tolist()
    alternatives = Alternatives(names=examples.names, values=values, given=given.tolist())
    return Learned(
        **dict(sort(SavedModel.of(model, examples.criteria, examples.categories), alternatives)),
        learner=options.learner,
        veto=veto,
        cross_validated=own_trial.accuracy(veto),
        tested=len(own_trial.hits[veto]),
        auc=area_under_curve(model, scores, given),
        tried=[Tried(veto=kind, accuracy=trial.accuracy(kind)) for kind in vetoes],
        curve=curve,
        history=_improvements(fit),
        fewest_errors=fit.fewest_errors,
    )


def _curve(
    examples: LearningSet, learner: Learner, veto: Veto, folds: list[Fold], progress: Advance
) -> list[Point]:
    points = []
    for share in CURVE_SHARES:
        progress(share)
        if (size := int(share * len(folds[0].learning))) >= 2:
            parts = [Fold(fold.learning[:size], fold.testing) for fold in folds]
            trial = cross_validate(examples.scores, examples.given, learner, [veto], parts)
            points.append(Point(at=size, accuracy=trial.accuracy(veto)))
    return points


def _improvements(fit: Fit) -> list[Point]:
    steps = np.union1d(np.flatnonzero(np.diff(fit.history, prepend=-1)), [len(fit.history) - 1])
    return [Point(at=step + 1, accuracy=fit.history[step]) for step in steps.tolist()]
