"""Random rules, a plain-Python reading of them, and a short way to run the methods."""

from itertools import product

import numpy as np

from sorting import Model
from sorting.method import APPLY, LEARN
from tests.running import check, result_of


def by_definition(model, row):
    """The source's assignment rule, word for word: the highest boundary passed."""
    category = 0
    for boundary, (profile, veto) in enumerate(zip(model.profiles, model.veto_profiles, strict=True)):
        support = sum(w for w, a, b in zip(model.weights, row, profile, strict=True) if a >= b)
        objection = sum(z for z, a, v in zip(model.veto_weights, row, veto, strict=True) if a <= v)
        if support >= model.majority and objection < model.veto_threshold:
            category = boundary + 1
    return category


def random_model(rng, criteria=4, categories=3, veto="coalitional", levels=6):
    """Draw a rule for whole scores from 1 to ``levels``, with some limits that all or none reach."""
    shape = (categories - 1, criteria)
    profiles = np.sort(rng.integers(1, levels + 2, shape), axis=0).astype(float)
    vetoes = np.minimum(np.sort(rng.integers(-1, levels // 2 + 1, shape), axis=0), profiles - 1)
    profiles[profiles == 1], profiles[profiles > levels], vetoes[vetoes < 1] = -np.inf, np.inf, -np.inf
    weights, veto_weights = rng.integers(1, 6, (2, criteria))
    majority = int(rng.integers(1, weights.sum() + 1))
    if veto == "none":
        return Model.plain(profiles, weights, majority)
    threshold = 1 if veto == "binary" else int(rng.integers(1, veto_weights.sum() // 2 + 1))
    return Model(profiles, weights, majority, vetoes, veto_weights, threshold)


def every_alternative(criteria, levels):
    return np.array(list(product(range(1, levels + 1), repeat=criteria)), dtype=float)


def check_examples(options=None, **texts):
    return check(LEARN, options, **texts)


def learn(options=None, **texts):
    return result_of(LEARN, options, **texts)


def apply(**texts):
    return result_of(APPLY, **texts)


def categories_of(result):
    return [result.model.categories[category] for category in result.assigned]
