"""The recommended policy's score against the published ones, on random instances of five families."""

import argparse

import numpy as np

import bandits
from benchmarks.timing import print_table

FAMILIES = ("steady", "wide-ranging", "low-rate", "drifting", "outages")
PUBLISHED = ("thompson", "ucb", "thompson-gaussian", "explore-then-commit", "pairwise-elimination")
PERIODS = 100
FIRST_SEED = 5_000_000
"""The policy was tuned on seeds below a million."""


def instance(family, seed):
    """Draw 3 to 10 arms, of which the dearer tend to be better, and a horizon of 10,000 to 200,000."""
    random = np.random.default_rng([FAMILIES.index(family), seed])
    arms = random.integers(3, 11)
    qualities, alphas = {
        "wide-ranging": ((0.05, 0.95), (0.05, 0.3)),
        "low-rate": ((0.01, 0.06), (0.05, 0.3)),
    }.get(family, ((0.8, 0.98), (0.02, 0.1)))
    alpha = random.uniform(*alphas)
    quality = np.sort(random.uniform(*qualities, arms))
    quality = quality[np.argsort(np.arange(arms) + random.normal(0, arms / 3, arms))]
    if family == "drifting":
        steps = random.normal(0, random.uniform(0.002, 0.008), (PERIODS, arms))
        quality = np.clip(quality + steps.cumsum(axis=0), 0.5, 0.995)
    if family == "outages":
        quality = with_outages(quality, alpha, random)
    cost = np.sort(random.lognormal(0, 0.5, arms))
    return {"quality": quality, "cost": cost, "alpha": alpha, "horizon": int(10 ** random.uniform(4, 5.3))}


def with_outages(usual, alpha, random):
    """Strike the cheapest arm that is good enough, and up to two more."""
    target = np.argmax(usual >= (1 - alpha) * usual.max())
    quality = np.tile(usual, (PERIODS, 1))
    for arm in [target, *random.integers(len(usual), size=random.integers(3))]:
        start = random.integers(10, 80)
        quality[start : start + random.integers(3, 30), arm] *= random.uniform(0, 0.9)
    return quality


def scores(policy, batch, seeds):
    """Give one run's score for each family and seed."""

    def score(family, seed):
        result = bandits.simulate(**instance(family, seed), policy=policy, runs=1, batch=batch, seed=seed)
        return result.score[0]

    return np.array([[score(family, seed) for seed in seeds] for family in FAMILIES])


def ratio_with_error(theirs, ours):
    theirs, ours = theirs.sum(axis=0), ours.sum(axis=0)
    ratio = theirs.mean() / ours.mean()
    return f"{ratio:.2f} ± {(theirs - ratio * ours).std() / ours.mean() / len(ours) ** 0.5:.2f}"


def rows(batch, policies, seeds):
    ours = scores("recommended", batch, seeds)
    for policy in ("recommended", *policies):
        theirs = ours if policy == "recommended" else scores(policy, batch, seeds)
        means = [f"{score:.3f}" for score in theirs.mean(axis=1)]
        yield batch, policy, *means, ratio_with_error(theirs, ours)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--instances", type=int, default=1000, help="of each family")
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().instances)
    header = ["Batch", "Policy", *FAMILIES, "Times the recommended policy's"]
    print_table(header, rows(1, (*PUBLISHED, "thompson-discounted"), seeds))
    print_table(header, rows(200, ("thompson", "thompson-discounted"), seeds))
