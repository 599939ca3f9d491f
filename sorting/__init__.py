"""Learn MR-Sort rules, with or without vetoes, from alternatives that are already sorted."""

import secrets
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from decisionsite.core.arrays import Ints
from sorting.engine.model import MOST_CATEGORIES, VETOES, Model, Veto, as_scores

__all__ = ["Model", "learn"]


def learn(
    scores: ArrayLike,
    categories: ArrayLike,
    *,
    veto: Veto | Literal["auto"] = "auto",
    seed: int | None = None,
) -> Model:
    """Learn the rule that sorts the most examples as they are given, with the fast learner.

    Parameters
    ----------
    scores
        Alternatives x criteria. More is better: negate a criterion such as a price.
    categories
        Each alternative's category, from 0 (the worst).
    veto
        ``"none"``, ``"binary"`` (one very bad score is enough), ``"coalitional"`` (several together
        are), or ``"auto"`` to choose among them by cross-validation.
    seed
        The same seed gives the same model.

    Examples
    --------
    >>> model = learn([[1, 1], [1, 9], [9, 1], [9, 9]], [0, 0, 0, 1], seed=1)
    >>> model.assign([[8, 10], [2, 10]]).tolist(), model.veto
    ([1, 0], 'none')
    """
    from sorting.engine.learning import Learner
    from sorting.engine.ranks import Examples
    from sorting.engine.validation import cross_validate, make_folds

    if veto != "auto" and veto not in VETOES:
        raise ValueError(f"veto must be auto, none, binary or coalitional, not {veto!r}.")
    table = as_scores(scores)
    labels = _as_categories(categories, len(table))
    learner = Learner(int(labels.max()) + 1, secrets.randbits(32) if seed is None else seed)
    if veto == "auto":
        veto = cross_validate(table, labels, learner, list(VETOES), make_folds(labels, learner)).choice()
    return learner.learn(Examples.of(table, labels), veto)[0]


def _as_categories(categories: ArrayLike, alternatives: int) -> Ints:
    labels = np.asarray(categories)
    if labels.shape != (alternatives,):
        raise ValueError(f"Give one category for each of the {alternatives} rows of scores.")
    if not np.isin(labels, np.arange(MOST_CATEGORIES)).all():
        raise ValueError(f"Categories must be whole numbers from 0 (the worst) to {MOST_CATEGORIES - 1}.")
    if len(np.unique(labels)) < 2:
        raise ValueError("A rule needs examples in at least two categories.")
    return labels.astype(np.int64)
