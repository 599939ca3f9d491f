"""Bandit inputs at the usual size and ten times that, for ``benchmarks.everything``."""

from datetime import datetime, timedelta

import numpy as np

import bandits
from benchmarks.timing import Case

ARMS = 8


def routes():
    random = np.random.default_rng(31)
    quality, cost = random.uniform(0.8, 0.98, ARMS).round(4), random.uniform(0.01, 0.05, ARMS).round(4)
    lines = [f"Route {arm},{cost[arm]},{quality[arm]}\n" for arm in range(ARMS)]
    return quality, cost, "".join(["arm,cost,quality\n", *lines]).encode()


def experiment(scale):
    quality, cost, arms = routes()
    settings, policies = (
        {"alpha": 0.05, "horizon": 20_000 * scale, "runs": 100},
        ["recommended", "thompson", "ucb"],
    )
    return Case(
        f"{ARMS} arms, 3 policies, 100 runs of {settings['horizon']:,}",
        {"arms": arms},
        {**settings, "policy": policies},
        lambda: [bandits.simulate(quality, cost, **settings, policy=policy, seed=0) for policy in policies],
    )


def sweep(scale):
    options = {"horizon": 10_000 * scale, "runs": 20}
    return Case(f"11 values, 20 runs of {options['horizon']:,}", {"arms": routes()[2]}, options)


def plan(scale):
    quality, _, arms = routes()
    random, rows = np.random.default_rng(32), 20_000 * scale
    used, start = random.integers(ARMS, size=rows), datetime(2026, 1, 5)
    arrived = random.binomial(1, quality[used])
    lines = [
        f"{start + timedelta(seconds=20 * row)},Route {used[row]},{arrived[row]}\n" for row in range(rows)
    ]
    return Case(f"{rows:,} outcomes", {"arms": arms, "log": "".join(["time,arm,outcome\n", *lines]).encode()})


CASES = {"bandit-simulate": experiment, "bandit-sweep": sweep, "bandit-plan": plan}
