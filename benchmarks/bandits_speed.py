"""Pulls a CPU second, against the same policies in NumPy, vectorised across runs."""

import math
from functools import partial

import numpy as np

import bandits
from benchmarks.timing import cpu_seconds, print_table

ALPHA = 0.1
RUNS = 1000
HORIZONS = {"ucb": 10_000, "thompson": 1_000}


def in_numpy(quality, policy, horizon, runs=RUNS, seed=0):
    """Give each run's pulls. Arms are in order of cost; only the pulled arm's bound is worked out again."""
    random = np.random.default_rng(seed)
    arms = len(quality)
    sent, delivered, bounds = np.zeros((3, arms, runs))
    every = np.arange(runs)
    for now in range(horizon):
        if now < arms:
            arm = np.full(runs, now)
        else:
            scores = bounds if policy == "ucb" else random.beta(1 + delivered, 1 + sent - delivered)
            arm = (scores >= (1 - ALPHA) * scores.max(axis=0)).argmax(axis=0)
        at = arm * runs + every
        sent.ravel()[at] = count = sent.ravel()[at] + 1
        delivered.ravel()[at] = wins = delivered.ravel()[at] + (random.random(runs) < quality[arm])
        if policy == "ucb":
            bounds.ravel()[at] = np.minimum(wins / count + np.sqrt(2 * math.log(horizon) / count), 1)
    return sent.T


def compare(policy, arms, lowest, highest):
    quality = np.random.default_rng(arms).uniform(lowest, highest, arms)
    horizon = HORIZONS[policy]
    settings = {"alpha": ALPHA, "horizon": horizon, "policy": policy, "runs": RUNS, "seed": 0}
    ours = cpu_seconds(partial(bandits.simulate, quality, np.arange(arms), **settings), repeats=3)
    theirs = cpu_seconds(partial(in_numpy, quality, policy, horizon), repeats=3)
    rates = [f"{horizon * RUNS / seconds / 1e6:.1f}" for seconds in (ours, theirs)]
    return policy, arms, f"{lowest} to {highest}", *rates, f"{theirs / ours:.1f}"


if __name__ == "__main__":
    print_table(
        ["Policy", "Arms", "Qualities", "Million pulls a second", "NumPy", "Times as fast"],
        (
            compare(policy, arms, *qualities)
            for policy in HORIZONS
            for arms, qualities in [(10, (0.8, 0.98)), (10, (0.05, 0.95)), (10, (0.3, 0.6)), (2, (0.3, 0.6))]
        ),
    )
