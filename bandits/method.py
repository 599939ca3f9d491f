"""The three methods: an experiment, a sweep of experiments, and a plan from a log."""

from pathlib import Path
from typing import Any

import numpy as np

from bandits import experiment, plan, simulate, sweep
from bandits.engine.simulation import PLAYERS
from bandits.intake.arms import ARMS, PRICES
from bandits.intake.log import LOG, Log
from bandits.options import PlanOptions, SimulateOptions, SweepOptions
from bandits.report import experiment as experiment_report
from bandits.report import plan as plan_report
from bandits.report import sweep as sweep_report
from bandits.result import ExperimentResult, PlanResult, SweepResult
from decisionsite.core.method import Example, Method
from decisionsite.core.progress import unwatched

EXAMPLES = Path(__file__).parent / "examples"


def _example(key: str, title: str, arms: str, **options: Any) -> Example:
    return Example(key, title, {"arms": EXAMPLES / f"{arms}.csv"}, options)


def _warm_up_policies() -> None:
    for policy in PLAYERS:
        simulate([0.5, 0.9], [1, 2], alpha=0.1, horizon=10, policy=policy, runs=1, seed=0)


def _warm_up_plan() -> None:
    zero = np.zeros(1, dtype=np.int64)
    log = Log(zero, zero, zero + 1, zero, times=[], dated=False, counted=False)
    plan.run_plan(plan.Traffic(["A"], np.ones(1), log), PlanOptions(), 0, unwatched)


SIMULATE = Method(
    key="bandit-simulate",
    title="Compare routing policies",
    inputs=[ARMS],
    options=SimulateOptions,
    result=ExperimentResult,
    examples=[
        _example("sms", "Six SMS routes", "sms-routes"),
        _example("outage", "An outage, in batches of 200", "outage", horizon=50_000, batch=200),
        _example("two-arms", "Two routes that fool Thompson sampling", "two-arms", alpha=0.1, horizon=10_000),
    ],
    read=experiment.read_experiment,
    preview=experiment_report.preview,
    run=experiment.run_experiment,
    report=experiment_report.report,
    detail=experiment_report.detail,
    warm_up=_warm_up_policies,
)

SWEEP = Method(
    key="bandit-sweep",
    title="Vary a routing experiment",
    inputs=[ARMS],
    options=SweepOptions,
    result=SweepResult,
    examples=[
        _example("alpha", "Choose a tolerance for six SMS routes", "sms-routes", runs=50),
        _example(
            "quality",
            "A free route that gets better",
            "two-arms",
            over="quality",
            alpha=0.1,
            horizon=5000,
            lowest=0.3,
            highest=0.6,
            steps=13,
        ),
        _example("horizon", "How the losses grow", "two-arms", over="horizon", alpha=0.1, horizon=100_000),
    ],
    read=sweep.read_sweep,
    preview=sweep_report.preview,
    run=sweep.run_sweep,
    report=sweep_report.report,
    warm_up=_warm_up_policies,
)

PLAN = Method(
    key="bandit-plan",
    title="Plan the next batch",
    inputs=[PRICES, LOG],
    options=PlanOptions,
    result=PlanResult,
    examples=[
        Example(
            "sms",
            "Six weeks of SMS traffic",
            {"arms": EXAMPLES / "sms-routes.csv", "log": EXAMPLES / "sms-log.csv"},
        )
    ],
    read=plan.read_traffic,
    preview=plan_report.preview,
    run=plan.run_plan,
    report=plan_report.report,
    warm_up=_warm_up_plan,
    quick=True,
)
