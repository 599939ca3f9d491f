"""The published policies, against plain readings of their definitions and against reference figures."""

import csv
import json
import math

import numpy as np
import pytest
from scipy import stats

import bandits
from bandits.engine.confidence import play_explore_then_commit, play_ucb
from bandits.engine.simulation import PLAYERS
from bandits.engine.thompson import draw_betas, prepare_gammas
from bandits.engine.world import make_world


def by_the_book(world, random, rotations, optimistic):
    """Work out every bound afresh in every round, from the outcomes of finished batches."""
    horizon, arms = world.edges[-1], world.cost.shape[1]
    pulls, counts = np.zeros(world.cost.shape, dtype=int), np.zeros((2, arms))
    for now in range(horizon):
        period = np.searchsorted(world.edges, now, side="right") - 1
        if now % world.batch == 0:
            sent, delivered = np.maximum(counts, [[1e-9], [0]])
        radius = np.sqrt(2 * math.log(horizon) / sent)
        upper, lower = np.minimum(delivered / sent + radius, 1), np.maximum(delivered / sent - radius, 0)
        allowed = upper >= (1 - world.alpha) * (upper if optimistic else lower).max()
        arm = np.where(allowed, world.cost[period], np.inf).argmin()
        if now < rotations * arms:
            arm = world.by_cost[period, now % arms]
        counts[:, arm] += 1, random.random() < world.quality[period, arm]
        pulls[period, arm] += 1
    return pulls


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("optimistic", [True, False])
def test_confidence_policies_make_the_same_pulls_as_their_definition(seed, optimistic):
    random = np.random.default_rng(seed)
    arms, horizon = 2 + seed % 3, 1500
    quality, cost = random.random((2, arms)) ** 2, random.integers(1, 4, (2, arms))
    world = make_world(quality, cost, [0, 700, horizon], alpha=seed % 4 * 0.05, batch=1 if seed < 8 else 37)
    pulls = np.zeros((1, 2, arms), dtype=np.int64)

    (play_ucb if optimistic else play_explore_then_commit)(world, np.random.default_rng(seed), pulls)

    rotations = 1 if optimistic else math.ceil((horizon / arms) ** (2 / 3))
    assert (
        pulls[0].tolist() == by_the_book(world, np.random.default_rng(seed), rotations, optimistic).tolist()
    )


def test_thompson_draws_follow_the_beta_distribution():
    outcomes = np.array([0, 0, 3, 950, 0, 40, 1, 50], dtype=float)
    centres, spreads, draws = np.zeros(8), np.zeros(8), np.zeros((10_000, 8))
    prepare_gammas(outcomes, 0, 8, centres, spreads)
    random = np.random.default_rng(0)

    for row in draws:
        draw_betas(random, centres, spreads, row)

    for arm in range(4):
        assert (
            stats.kstest(draws[:, arm], stats.beta(1 + outcomes[arm], 1 + outcomes[4 + arm]).cdf).pvalue
            > 0.001
        )


def test_thompson_learns_nothing_until_its_batch_ends():
    settings = {"alpha": 0, "horizon": 2000, "policy": "thompson", "runs": 5, "seed": 0}

    blind = bandits.simulate([0, 1], [1, 2], batch=2000, **settings)
    halfway = bandits.simulate([0, 1], [1, 2], batch=1000, **settings)

    assert blind.pulls[:, 0, 0].mean() == pytest.approx(1000, rel=0.05)
    assert halfway.pulls[:, 0, 0].mean() == pytest.approx(500, rel=0.08)


def test_discounting_lets_thompson_leave_an_arm_that_went_bad():
    quality = [[0.95, 0.9], [0.95, 0.9], [0.95, 0.9], [0.7, 0.9]]

    plain, discounted = (
        bandits.simulate(quality, [1, 2], alpha=0.05, horizon=20_000, policy=policy, runs=10, seed=0)
        for policy in ("thompson", "thompson-discounted")
    )

    assert discounted.quality_regret.mean() < 0.6 * plain.quality_regret.mean()


@pytest.mark.parametrize("name", ["sweep_0.35", "sweep_0.45", "sweep_0.60", "ts_failure", "sms_outage"])
def test_regrets_agree_with_the_reference(reference_data, name):
    instance = json.loads((reference_data / "bandits/instances.json").read_text())[name]
    with (reference_data / "bandits/reference.csv").open() as file:
        expected = [
            row for row in csv.DictReader(file) if row["instance"] == name and row["policy"] in PLAYERS
        ]
    runs = max(500_000 // instance["horizon"], 10)

    assert len(expected) == 5
    for row in expected:
        result = bandits.simulate(**instance, policy=row["policy"], runs=runs, seed=0)
        for kind, ours in [("cost", result.cost_regret), ("quality", result.quality_regret)]:
            error = float(row[f"{kind} se"]) * math.sqrt(1 + int(row["runs"]) / runs)
            assert ours.mean() == pytest.approx(float(row[f"{kind} regret"]), abs=4 * error, rel=1e-3), row
