import numpy as np
import pytest
from scipy import stats

import bandits
from bandits.engine.beliefs import Rate, no_beliefs, observe, usual_rate
from bandits.engine.outlook import chance_above, expected_excess
from bandits.engine.splitting import next_split
from benchmarks.bandits_regret import scores


def test_without_drift_or_jumps_a_belief_is_the_beta_posterior():
    beliefs = no_beliefs(1, 1e18)

    for delivered in (90, 84, 93):
        observe(beliefs, np.array([100]), np.array([delivered]))

    assert usual_rate(beliefs, 0) == pytest.approx(stats.beta(267.25, 33.25).stats())


def test_comparisons_of_two_beliefs_match_sampling():
    gaps = np.random.default_rng(0).normal(0.8 - 0.82, (0.001 + 0.002) ** 0.5, 400_000)
    one, other = Rate(0.8, 0.001), Rate(0.82, 0.002)

    assert chance_above(one, other) == pytest.approx((gaps > 0).mean(), rel=0.01)
    assert expected_excess(one, other) == pytest.approx(np.maximum(gaps, 0).mean(), rel=0.01)


@pytest.mark.parametrize("batch", [1, 200])
def test_it_leaves_an_arm_in_an_outage_and_comes_back_afterwards(batch):
    quality = [[0.7, 0.94, 0.95], [0.7, 0.94, 0.95], [0.7, 0.3, 0.95], [0.7, 0.94, 0.95], [0.7, 0.94, 0.95]]

    result = bandits.simulate(quality, [1, 2, 5], alpha=0.05, horizon=50_000, runs=20, batch=batch, seed=0)

    _, before, during, _, after = result.pulls[..., 1].mean(axis=0) / 10_000
    assert during < (batch + 200) / 10_000
    assert min(before, after) > 0.9


def test_it_follows_a_change_of_prices():
    result = bandits.simulate([[0.9, 0.9]] * 2, [[1, 2], [3, 2]], alpha=0.1, horizon=20_000, runs=10, seed=0)

    assert result.pulls.mean(axis=0).diagonal().min() > 9500


def test_with_equal_costs_it_seeks_quality():
    result = bandits.simulate([0.6, 0.9, 0.7], [1, 1, 1], alpha=0, horizon=10_000, runs=10, seed=0)

    assert result.pulls[:, 0, 1].mean() > 9500


def test_it_is_not_misled_when_the_cheapest_arm_is_the_best():
    result = bandits.simulate([0.05, 0.04, 0.03, 0.02], [1, 2, 3, 4], alpha=0.05, horizon=50_000, seed=0)

    assert result.pulls[:, 0, 0].mean() > 42_000


def test_a_higher_weight_on_quality_trades_money_for_deliveries():
    usual, careful = (
        bandits.simulate([0.84, 0.9], [1, 2], alpha=0.05, horizon=10_000, seed=0, quality_weight=weight)
        for weight in (0.1, 10)
    )

    assert careful.quality_regret.mean() < usual.quality_regret.mean() / 2


def test_a_first_batch_is_split_across_all_arms():
    messages, bet = next_split(
        no_beliefs(4, 1e5), np.array([3.0, 1, 2, 4]), 0.05, 1, size=1000, ahead=100_000
    )

    assert messages.sum() == 1000
    assert messages.min() >= 10
    assert messages.argmax() == bet


def test_the_last_batch_holds_no_tests():
    messages, bet = next_split(no_beliefs(4, 1e5), np.array([3.0, 1, 2, 4]), 0.05, 1, size=1000, ahead=0)

    assert messages[bet] == 1000


@pytest.mark.parametrize(("batch", "times"), [(1, 2), (200, 1.5)])
def test_it_has_far_less_regret_than_thompson_sampling(batch, times):
    seeds = range(2_000_000, 2_000_030)

    assert scores("thompson", batch, seeds).sum() > times * scores("recommended", batch, seeds).sum()
