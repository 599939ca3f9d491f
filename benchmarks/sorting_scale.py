"""Recover hidden rules from long, noisy tables: python -m benchmarks.sorting_scale [FIRST_SEED]

A tenth of the labels are wrong. Agreement with the hidden rule is on 20,000 fresh alternatives.
"""

import io
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import sorting
from benchmarks.timing import print_table

SHAPES = [(20_000, 10, 2), (20_000, 10, 3), (20_000, 10, 5), (20_000, 30, 3)]
RULES = 5
NOISE = 0.1


def hidden_rule(rng, criteria, categories):
    """Draw rules until each category has at least half of an equal share."""
    probe = rng.random((2000, criteria))
    while True:
        weights = np.rint(rng.dirichlet(np.ones(criteria)) * 10**6).astype(int)
        profiles = np.sort(rng.random((categories - 1, criteria)), axis=0)
        rule = sorting.Model.plain(profiles, weights, int(rng.uniform(0.5, 0.8) * 10**6))
        if np.bincount(rule.assign(probe), minlength=categories).min() >= 1000 / categories:
            return rule


def noisy_table(rng, rows, criteria, categories):
    rule, scores = hidden_rule(rng, criteria, categories), rng.random((rows, criteria))
    slips = (rng.random(rows) < NOISE) * rng.integers(1, categories, rows)
    return rule, scores, (rule.assign(scores) + slips) % categories


def as_csv(scores, labels):
    file, header = io.BytesIO(), "".join(f"c{number}," for number in range(scores.shape[1])) + "category"
    np.savetxt(file, np.column_stack([scores, labels]), "%.6g", ",", header=header, comments="")
    return file.getvalue()


def recovery(shape, first_seed):
    agreements, start = [], time.process_time()
    for seed in range(first_seed, first_seed + RULES):
        rng = np.random.default_rng([seed, *shape])
        rule, scores, labels = noisy_table(rng, *shape)
        fresh = rng.random((20_000, shape[1]))
        agreements.append(
            np.mean(sorting.learn(scores, labels, seed=seed).assign(fresh) == rule.assign(fresh))
        )
    seconds = (time.process_time() - start) / RULES
    return *shape, f"{np.mean(agreements):.2%}", f"{min(agreements):.2%}", f"{seconds:.1f}"


def whole_command(rows, seed):
    """The peak is over all commands so far, so run the shorter table first."""
    _, scores, labels = noisy_table(np.random.default_rng(seed), rows, 10, 3)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "examples.csv"
        path.write_bytes(as_csv(scores, labels))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [Path(sys.executable).with_name("decisionsite"), "sort-learn", path, "--out", folder]
        subprocess.run([*command, "--seed", str(seed)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return rows, f"{sum(after[:2]) - sum(before[:2]):.1f}", after.ru_maxrss // 1024


if __name__ == "__main__":
    first = int(sys.argv[1]) if sys.argv[1:] else 1000
    sorting.learn([[0], [1]], [0, 1], seed=0)  # Compiles the kernels.
    header = ("Rows of 10 criteria", "sort-learn --out, CPU s", "Peak MB")
    print_table(header, (whole_command(rows, first) for rows in (10_000, 100_000)))
    header = ("Rows", "Criteria", "Categories", "Mean agreement", "Worst", "sorting.learn, CPU s")
    print_table(header, (recovery(shape, first) for shape in SHAPES))
