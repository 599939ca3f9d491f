import pytest

import bandits
from bandits.method import SIMULATE, SWEEP
from decisionsite.core import drawing
from tests.bandits.running import ARMS, run
from tests.running import rows_of

SMALL = {"horizon": 1000, "runs": 4}
TWO_ARMS = "arm,cost,quality\nFree,0,0.45\nPaid,1,0.5\n"


def test_the_headline_gives_money_and_deliveries():
    _, report = run(SIMULATE, {**SMALL, "policy": ["always-cheapest"]}, arms=ARMS)

    assert report.headline.endswith(
        "saves 80% against always using the best route, and delivers 70.0% where 90.2% is good enough "
        "(the floor)."
    )


def test_an_experiment_gives_the_regrets_of_the_function():
    result, report = run(SIMULATE, {**SMALL, "batch": 10}, arms=ARMS)

    assert len(result.courses) == 9
    for row in rows_of(report, "regret"):
        direct = bandits.simulate(
            [0.7, 0.92, 0.95], [1, 2, 5], alpha=0.05, **SMALL, batch=10, policy=row["policy"], seed=1
        )
        assert row["cost regret"] == pytest.approx(direct.cost_regret.mean())
        assert row["quality regret"] == pytest.approx(direct.quality_regret.mean())


def test_a_change_between_checkpoints_counts_from_its_own_round():
    arms = "arm,cost,quality,from\nA,1,1,\nB,2,1,\nA,1,0.45,994\n"

    result, report = run(SIMULATE, {**SMALL, "policy": ["always-cheapest"]}, arms=arms)

    assert result.courses[0].quality_regret.mean[-2:] == pytest.approx([0, 7 * 0.5])
    assert "rates" in [chart.key for chart in report.charts]


def test_each_policy_has_a_page():
    result, _ = run(SIMULATE, {**SMALL, "policy": ["ucb", "always-best"]}, arms=ARMS)

    assert "100% of the messages through “Top”" in SIMULATE.detail(result, "always-best").charts[0].title
    assert SIMULATE.detail(result, "thompson") is None


@pytest.mark.parametrize(
    ("arms", "options"),
    [
        ("A,1,0.9\n", {}),
        ("A,1,0.9\nB,1,0.5\n", {"alpha": 0}),
        ("A,0,0\nB,0,0\n", {"alpha": 1, "horizon": 1, "runs": 1}),
    ],
)
def test_one_arm_equal_costs_and_alpha_0_work(arms, options):
    files = {"arms": f"arm,cost,quality\n{arms}"}

    _, report = run(SIMULATE, SMALL | options, **files)
    sweeps = [
        run(SWEEP, SMALL | options | {"over": over}, **files)[1] for over in ("alpha", "quality", "horizon")
    ]

    assert {row["cost regret"] for row in rows_of(report, "regret")} == {0}
    assert all({row["cost regret"] for row in rows_of(sweep, "sweep")} == {0} for sweep in sweeps)
    assert not any("NaN" in drawing.page_svg(chart) for chart in report.charts)


def test_a_sweep_over_alpha_names_the_target_at_each_value():
    _, report = run(SWEEP, {**SMALL, "lowest": 0, "highest": 0.3, "steps": 4}, arms=ARMS)

    targets = {row["alpha"]: row["cheapest good enough"] for row in rows_of(report, "tolerances")}
    assert targets == {0: "Top", 0.1: "Mid", 0.2: "Mid", 0.3: "Low"}


def test_a_sweep_over_quality_is_hardest_on_the_floor():
    options = {"over": "quality", "alpha": 0.1, "horizon": 5000, "runs": 30, "steps": 5, "policy": ["ucb"]}

    result, report = run(SWEEP, options, arms=TWO_ARMS)

    assert result.points[2].value == 0.45
    assert report.charts[0].title.endswith("“Free” delivers 45.0%")


def test_a_sweep_over_the_horizon_shows_linear_growth_against_two_thirds():
    options = {"over": "horizon", "alpha": 0.1, "steps": 4, "policy": ["thompson", "explore-then-commit"]}

    _, report = run(SWEEP, options, arms=TWO_ARMS)

    thompson, test_first = (row["power of cost regret"] for row in rows_of(report, "growth"))
    assert thompson == pytest.approx(1, abs=0.08)
    assert test_first == pytest.approx(2 / 3, abs=0.01)
