"""The Python function, against SciPy's solver of the same problem with a column for each place."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from assignment import assign


def random_arrays(seed, students=120):
    rng = np.random.default_rng(seed)
    count, ranks = rng.integers(6, 30), rng.integers(1, 6)
    choices = (rng.gumbel(size=(students, count)) + np.log(np.arange(1, count + 1))).argsort()[:, :ranks]
    choices[np.arange(ranks) >= rng.integers(0, 3 * ranks, (students, 1))] = -1
    return choices, rng.multinomial(students + rng.choice([0, 5, 80]), rng.dirichlet(np.ones(count)))


@pytest.mark.parametrize("seed", range(40))
def test_the_distance_is_least_and_then_the_loads_most_even(seed):
    choices, capacities = random_arrays(seed)
    unlisted = [None, choices.shape[1], 1000][seed % 3]
    distances = np.full((len(choices), len(capacities) + 1), unlisted or choices.shape[1] + 5)
    np.put_along_axis(distances, choices, np.arange(1, choices.shape[1] + 1), axis=1)
    owners = np.arange(len(capacities)).repeat(capacities)
    marginals = np.concatenate([(2 * np.arange(places) + 1) / max(places, 1) for places in capacities])
    rows, columns = linear_sum_assignment(1000 * distances[:, owners] + marginals)

    result = assign(choices, capacities, unlisted=unlisted, seed=seed)

    loads = np.bincount(result.supervisors, minlength=len(capacities))
    assert (loads <= capacities).all()
    assert result.total_distance == distances[rows, result.supervisors].sum()
    assert result.total_distance == distances[rows, owners[columns]].sum()
    assert (loads**2 / np.maximum(capacities, 1)).sum() == pytest.approx(marginals[columns].sum())


@pytest.mark.parametrize("seed", range(5))
def test_reordering_the_rows_only_swaps_students_with_the_same_list(seed):
    choices, capacities = random_arrays(seed)

    def outcomes(rows):
        return Counter(zip(map(tuple, rows), assign(rows, capacities, seed=1).supervisors, strict=True))

    assert outcomes(choices) == outcomes(choices[::-1])


def test_students_with_the_same_list_have_the_same_chance():
    places = [assign([[0, 1]] * 4, [1, 1, 1, 1], seed=seed).supervisors for seed in range(1000)]

    shares = np.eye(4)[places].mean(axis=0)

    assert shares == pytest.approx(np.full((4, 4), 0.25), abs=0.045)


def test_the_seed_that_was_drawn_repeats_the_result():
    arrays = random_arrays(0)
    first = assign(*arrays)

    assert (assign(*arrays, seed=first.seed).supervisors == first.supervisors).all()


@pytest.mark.parametrize(
    ("choices", "capacities", "supervisors", "total"),
    [
        ([], [], [], 0),
        ([], [2], [], 0),
        ([[], []], [0, 2], [1, 1], 10),
        ([[1, 1], [1, 0]], [1, 1], [1, 0], 3),
        ([[-1, 1]], [1, 1], [1], 2),
        ([[0.0], [0.0]], [10**18, 10**18], [0, 0], 2),
        (np.asfortranarray([[0, 1], [1, 0]], dtype=np.uint8), [1, 1], [0, 1], 2),
    ],
)
def test_unusual_arguments(choices, capacities, supervisors, total):
    result = assign(choices, capacities)

    assert (result.supervisors.tolist(), result.total_distance) == (supervisors, total)


@pytest.mark.parametrize(
    ("choices", "capacities", "unlisted", "words"),
    [
        ([0, 1], [2, 2], None, "choices must be a 2-dimensional"),
        ([[0, 1], [0]], [2, 2], None, "padded with -1"),
        ([["A"]], [2], None, "whole numbers"),
        ([[0]], [1.5], None, "capacities must be"),
        ([[0]], [np.nan], None, "capacities must be"),
        ([[0], [2]], [2, 2], None, r"choices\[1, 0\] is 2"),
        ([[-2]], [2], None, r"choices\[0, 0\] is -2"),
        ([[0]], [3, -1], None, r"capacities\[1\] is -1"),
        ([[0]] * 5, [1, 2], None, "3 for 5 students. Add 2"),
        ([[0]], [1], 2.5, "unlisted must be a whole number"),
        ([[0, 1, 2]], [1, 1, 1], 2, "Make it 3 or more"),
    ],
)
def test_wrong_arguments_are_named(choices, capacities, unlisted, words):
    with pytest.raises(ValueError, match=words):
        assign(choices, capacities, unlisted=unlisted)


def test_importing_the_method_loads_no_solver():
    code = "import sys, assignment.method; print(*{'numba', 'scipy', 'pulp', 'django'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
