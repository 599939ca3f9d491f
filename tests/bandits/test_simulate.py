import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import bandits
from bandits.engine.simulation import PLAYERS

QUALITY, COST = [0.95, 0.7, 0.92], [5, 1, 2]


def test_regrets_are_clipped_in_each_round_against_that_round_s_target():
    quality = [[0.5, 0.9, 1.0], [0.95, 0.9, 1.0]]

    def regrets(policy):
        result = bandits.simulate(quality, [1, 2, 5], alpha=0.1, horizon=101, policy=policy, runs=1)
        return result.cost_regret[0], result.quality_regret[0], result.score[0]

    assert regrets("always-cheapest") == pytest.approx((0, 50 * 0.4, 50 * 0.4 / 0.1 / 101))
    assert regrets("always-best") == pytest.approx((50 * 3 + 51 * 4, 0, (50 * 3 + 51 * 4) / 4 / 101))


@pytest.mark.parametrize("policy", PLAYERS)
@pytest.mark.parametrize("seed", range(15))
def test_every_round_has_one_pull_however_odd_the_instance(policy, seed):
    random = np.random.default_rng(seed)
    periods, arms = random.integers(1, 5, 2)
    quality, cost = random.choice([0, 0.01, 0.5, 1], (periods, arms)), random.integers(0, 3, (periods, arms))
    horizon, batch, alpha = (
        random.choice([1, 3, 3000]),
        random.choice([1, 7, 5000]),
        random.choice([0, 0.1, 1]),
    )

    result = bandits.simulate(
        quality, cost, alpha=alpha, horizon=horizon, policy=policy, runs=2, batch=batch, seed=seed
    )

    assert result.pulls.min() >= 0
    assert (result.pulls.sum(axis=2) == np.diff(np.arange(periods + 1) * horizon // periods)).all()
    assert np.isfinite(result.score).all()


@pytest.mark.parametrize("policy", PLAYERS)
def test_the_order_of_the_arms_does_not_matter(policy):
    settings = {"alpha": 0.05, "horizon": 2000, "policy": policy, "runs": 100, "seed": 4}

    shuffled = bandits.simulate(QUALITY, COST, **settings)
    in_order = bandits.simulate([0.7, 0.92, 0.95], [1, 2, 5], **settings)

    assert shuffled.pulls.mean(axis=(0, 1))[[1, 2, 0]] == pytest.approx(
        in_order.pulls.mean(axis=(0, 1)), abs=200
    )


@pytest.mark.parametrize("policy", ["recommended", "ucb", "thompson"])
def test_the_result_is_the_same_on_any_number_of_cores(policy, monkeypatch):
    def pulls(cores, seed):
        monkeypatch.setattr("os.cpu_count", lambda: cores)
        return bandits.simulate(
            QUALITY, COST, alpha=0.05, horizon=20_000, policy=policy, runs=30, seed=seed
        ).pulls

    assert np.array_equal(pulls(1, seed=3), pulls(7, seed=3))
    assert not np.array_equal(pulls(1, seed=3), pulls(1, seed=4))


def test_memory_does_not_grow_with_the_horizon():
    def peak(horizon):
        tracemalloc.start()
        bandits.simulate(QUALITY, COST, alpha=0.05, horizon=horizon, runs=1, seed=0)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    bandits.simulate(QUALITY, COST, alpha=0.05, horizon=10)

    assert peak(5_000_000) < peak(5_000) + 50_000


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"quality": [0.5, 1.2]}, "from 0 to 1"),
        ({"quality": [0.5, np.nan]}, "from 0 to 1"),
        ({"cost": [1, 2, 3]}, "one number an arm"),
        ({"alpha": -0.1}, "alpha"),
        ({"horizon": 0}, "horizon"),
        ({"batch": 2.5}, "whole numbers"),
        ({"policy": "greedy"}, "pairwise-elimination"),
    ],
)
def test_a_wrong_argument_is_named(wrong, words):
    with pytest.raises(ValueError, match=words):
        bandits.simulate(**{"quality": [0.5, 0.6], "cost": [1, 2], "alpha": 0.1, "horizon": 10, **wrong})


def test_importing_the_methods_loads_nothing_heavy():
    program = "import sys, bandits.method; print(*{'django', 'celery', 'numba', 'scipy'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
