"""The default learner beside lincs, on ten public sets: python -m benchmarks.sorting_lincs [FIRST_SEED]

Both get the same random halves, on one thread. lincs runs with its defaults for 50 times the CPU time
that our plain learner took, and its best model so far counts.
"""

import csv
import os
import sys
import time

os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from lincs import classification as lc

import sorting
from benchmarks.timing import print_table, reference_data

SETS = ("dbs", "cpu", "bcc", "esl", "era", "cev", "cpu4", "era4", "cev4", "esl9")
MINIMISED = ("cycle_time", "buying_price", "maintenance_price")
SPLITS = 10
HEAD_START = 50


def load(name):
    with (reference_data() / "sorting" / f"{name}.csv").open() as file:
        header, *rows = csv.reader(file)
    table = np.array([row[1:] for row in rows], dtype=float)
    signs = [-1 if heading in MINIMISED else 1 for heading in header[1:-1]]
    return table[:, :-1] * signs, table[:, -1].astype(int) - 1


def halves(size, seed):
    return np.array_split(np.random.default_rng(seed).permutation(size), 2)


def for_lincs(scores, categories):
    return [
        lc.Alternative("", [lc.Performance(lc.Performance.Real(score)) for score in row], category)
        for row, category in zip(scores.tolist(), categories.tolist(), strict=True)
    ]


class OutOfTime(lc.LearnMrsortByWeightsProfilesBreed.TerminationStrategy):
    """lincs's own limit is in wall time, which a busy machine would cut short."""

    def __init__(self, seconds):
        super().__init__()
        self.deadline = time.process_time() + seconds

    def terminate(self):
        return time.process_time() >= self.deadline


def lincs_accuracies(scores, categories, train, test, seconds, seed):
    values = lc.Criterion.RealValues(lc.Criterion.PreferenceDirection.increasing, -1, 1)
    problem = lc.Problem(
        [lc.Criterion(str(index), values) for index in range(scores.shape[1])],
        [lc.Category(str(index)) for index in range(categories.max() + 1)],
    )
    learning, testing = (
        lc.Alternatives(problem, for_lincs(scores[rows], categories[rows])) for rows in (train, test)
    )
    prepared = lc.PreprocessedLearningSet(problem, learning)
    models = lc.LearnMrsortByWeightsProfilesBreed.ModelsBeingLearned(prepared, 9, seed)
    start = lc.InitializeProfilesForProbabilisticMaximalDiscriminationPowerPerCriterion(prepared, models)
    weights = lc.OptimizeWeightsUsingGlop(prepared, models)
    steps = (
        weights,
        lc.ImproveProfilesWithAccuracyHeuristicOnCpu(prepared, models),
        lc.ReinitializeLeastAccurate(models, start, weights, 4),
        OutOfTime(seconds),
    )
    model = lc.LearnMrsortByWeightsProfilesBreed(prepared, models, start, *steps).perform()
    results = (lc.classify_alternatives(problem, model, half) for half in (learning, testing))
    return [result.unchanged / (result.unchanged + result.changed) for result in results]


def compare(scores, categories, seed):
    train, test = halves(len(scores), seed)
    start = time.process_time()
    plain = sorting.learn(scores[train], categories[train], veto="none", seed=seed)
    seconds = time.process_time() - start
    default = sorting.learn(scores[train], categories[train], seed=seed)
    their_train, their_test = lincs_accuracies(scores, categories, train, test, HEAD_START * seconds, seed)
    our_train = np.mean(plain.assign(scores[train]) == categories[train])
    our_test = np.mean(default.assign(scores[test]) == categories[test])
    return 1000 * seconds, *(100 * share for share in (our_train, their_train, our_test, their_test))


def rows(first_seed):
    means = []
    for name in SETS:
        scores, categories = load(name)
        sorting.learn(scores, categories, veto="none", seed=0)  # Loads the kernels.
        results = np.array([compare(scores, categories, first_seed + split) for split in range(SPLITS)])
        means.append(results.mean(axis=0))
        level = np.sum(results[:, 1] >= results[:, 2] - 1e-9)
        yield name, *(f"{value:.1f}" for value in means[-1]), f"{level} of {SPLITS}"
    yield "mean", *(f"{value:.1f}" for value in np.mean(means, axis=0)), ""


if __name__ == "__main__":
    header = ("Set", "Plain, ms", "Plain train", "lincs train", "Default test", "lincs test", "Train level")
    print_table(header, rows(int(sys.argv[1]) if sys.argv[1:] else 1000))
