import numpy as np
import pytest

from bandits.engine.beliefs import no_beliefs, observe
from bandits.engine.splitting import next_split
from bandits.method import PLAN, SIMULATE
from decisionsite.core import pipeline
from tests.bandits.running import ARMS, run
from tests.running import check, rows_of

NAMES, USUAL = ["Low", "Mid", "Top"], [0.7, 0.93, 0.95]


def deliveries(mid=USUAL[1], seed=0):
    """Give 40 days x 3 arms of deliveries out of 200, where Mid's rate may differ by the day."""
    rates = np.tile(USUAL, (40, 1))
    rates[:, 1] = mid
    return np.random.default_rng(seed).binomial(200, rates)


def plan(delivered, options=None, arms=ARMS):
    lines = [f"{day + 1},{NAMES[arm]},200,{count}\n" for (day, arm), count in np.ndenumerate(delivered)]
    return run(PLAN, options, arms=arms, log="day,arm,sent,delivered\n" + "".join(lines))


def shares(report):
    return {row["arm"]: row["share"] for row in rows_of(report, "plan")}


def test_a_steady_log_sends_the_batch_to_the_cheapest_arm_that_is_good_enough():
    result, report = plan(deliveries())

    assert report.headline == "Send all of the next 600 messages through “Mid”."
    assert report.figures[0].value == "1,200"
    assert [arm.chance_good_enough for arm in result.arms] == pytest.approx([0, 1, 1], abs=0.01)


def test_steady_logs_raise_no_alarm_and_their_intervals_hold_the_rates():
    results = [plan(deliveries(seed=seed))[0] for seed in range(20)]

    held = [
        arm.estimate.low < rate < arm.estimate.high
        for result in results
        for arm, rate in zip(result.arms, USUAL, strict=True)
    ]
    assert sum(held) >= 54
    assert not any(result.changes for result in results)


def test_the_plan_is_the_next_step_of_the_simulated_policy():
    delivered, beliefs = deliveries(mid=0.9)[:5], no_beliefs(3, 6000.0)
    for day in delivered:
        observe(beliefs, np.full(3, 200), day)
    expected, _ = next_split(beliefs, np.array([1.0, 2, 5]), 0.05, 1, size=5000, ahead=500_000)

    result, _ = plan(delivered, {"batch": 5000, "horizon": 500_000})

    assert np.count_nonzero(expected) > 1
    assert [arm.messages for arm in result.arms] == expected.tolist()


def test_an_outage_is_reported_and_avoided():
    result, report = plan(deliveries([0.93] * 38 + [0.5] * 2))

    (change,) = result.changes
    assert (change.arm, change.kind, change.since, change.until) == ("Mid", "jump", "day 39", "")
    assert (change.before, change.after) == pytest.approx((0.93, 0.5), abs=0.05)
    assert shares(report)["Top"] > 0.95


def test_an_outage_that_is_over_does_not_count_against_the_arm():
    result, report = plan(deliveries([0.93] * 20 + [0.2] * 15 + [0.93] * 5))

    assert [(change.since, change.until) for change in result.changes] == [("day 21", "day 36")]
    assert shares(report)["Mid"] > 0.95


def test_an_arm_last_seen_down_is_tested_before_it_is_trusted():
    log = "day,arm,sent,delivered\n1,Mid,3000,2800\n1,Low,300,200\n2,Mid,300,60\n3,Top,20000,19000\n"

    _, report = run(PLAN, {"batch": 1000}, arms=ARMS, log=log)

    assert 0 < shares(report)["Mid"] < 0.25


def test_a_slow_slide_is_reported_and_avoided():
    result, report = plan(deliveries(np.linspace(0.95, 0.8, 40)))

    assert {change.arm for change in result.changes} == {"Mid"}
    assert result.arms[1].estimate.rate == pytest.approx(0.81, abs=0.03)
    assert shares(report)["Top"] > 0.9


def test_a_new_cheap_arm_is_tested():
    result, report = plan(deliveries(), arms=f"{ARMS}New,0.5,\n")

    assert result.arms[3].estimate is None
    assert 0 < shares(report)["New"] < 0.5


@pytest.mark.parametrize("log", ["arm,outcome\nA,1\n", "arm,sent,delivered\nA,0,0\n"])
def test_one_arm_and_next_to_no_log_work(log):
    _, report = run(PLAN, {"alpha": 0}, arms="arm,cost\nA,0\n", log=log)

    assert shares(report) == {"A": 1}


def test_the_log_seeds_an_experiment():
    _, report = plan(deliveries(), {"alpha": 0.1})
    (step,) = report.next_steps

    checked = check(SIMULATE, step.options, arms=report.files[step.files["arms"]].decode())

    assert (step.method, checked.options.alpha, checked.problem.names) == (SIMULATE.key, 0.1, NAMES)
    assert checked.problem.quality[0] == pytest.approx(USUAL, abs=0.02)


def test_the_example_has_one_outage_that_is_over_and_one_that_is_not():
    result = pipeline.execute(PLAN, PLAN.examples[0].sources(), {}, seed=0).result

    assert [(change.arm, change.until) for change in result.changes] == [
        ("Corvid", "2026-03-17"),
        ("Larkline", ""),
    ]
