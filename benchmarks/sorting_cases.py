"""Sorting inputs at the usual size and ten times that, for ``benchmarks.everything``."""

import numpy as np

import sorting
from benchmarks.sorting_scale import as_csv, noisy_table
from benchmarks.timing import Case
from sorting.criteria import Criterion
from sorting.saved import SavedModel

CRITERIA, CATEGORIES = 6, 3


def learning(scale):
    _, scores, labels = noisy_table(np.random.default_rng(41), 300 * scale, CRITERIA, CATEGORIES)
    size = f"{len(scores):,} examples, {CRITERIA} criteria"
    return Case(
        size, {"examples": as_csv(scores, labels)}, function=lambda: sorting.learn(scores, labels, seed=0)
    )


def applying(scale):
    rule, scores, labels = noisy_table(np.random.default_rng(42), 200 * scale, CRITERIA, CATEGORIES)
    criteria = [Criterion(name=f"c{number}") for number in range(CRITERIA)]
    model = SavedModel.of(rule, criteria, list(map(str, range(CATEGORIES)))).model_dump_json().encode()
    files = {"model": model, "alternatives": as_csv(scores, labels)}
    return Case(f"{len(scores):,} cases, {CRITERIA} criteria", files, function=lambda: rule.assign(scores))


CASES = {"sort-learn": learning, "sort-apply": applying}
