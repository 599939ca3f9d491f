"""The next batch, from a log: the recommended policy's own next step."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from bandits.intake.arms import read_arms
from bandits.intake.log import Log, read_log
from bandits.options import PlanOptions
from bandits.result import Change, Estimate, PlannedArm, PlanResult
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.errors import Findings
from decisionsite.core.progress import Progress
from decisionsite.core.tables import Inputs
from decisionsite.core.wording import quoted

if TYPE_CHECKING:
    from bandits.engine.replay import Replay

USUAL_BATCH = 1000
SMALLEST_DAY = 100
"""Smaller counts are more likely to be minutes or single sends than days."""
BATCHES_AHEAD = 30
MOMENTS_KEPT = 100
DRAWS = 10_000
SURE = 0.95
"""A jump that is over is reported only if it was once this likely."""
CLEAR_DRIFT = 4.0
"""Standard deviations. Many moments are compared, so two would often be chance."""


@dataclass(frozen=True)
class Traffic:
    names: list[str]
    cost: Floats
    log: Log

    @property
    def sent(self) -> list[int]:
        return [int(count) for count in np.bincount(self.log.arm, self.log.sent, len(self.names))]

    @property
    def delivered(self) -> list[int]:
        return [int(count) for count in np.bincount(self.log.arm, self.log.delivered, len(self.names))]


def read_traffic(inputs: Inputs, options: PlanOptions, findings: Findings) -> Traffic:
    table = inputs.tables["arms"]
    arms = read_arms(table, findings)
    traffic = Traffic(arms.names, arms.cost[-1], read_log(inputs.tables["log"], arms.names, findings))
    if np.ptp(arms.cost, axis=0).any():
        findings.warnings.append(table.issue("Some costs change. The plan uses each route’s latest cost."))
    if untried := [name for name, sent in zip(arms.names, traffic.sent, strict=True) if not sent]:
        message = (
            f"The log has no messages for {quoted(untried)}. The plan tests a new route if that is worth it."
        )
        findings.warnings.append(inputs.tables["log"].issue(message))
    return traffic


def next_batch(log: Log, options: PlanOptions) -> int:
    usual_day = int(np.median(np.bincount(log.step, log.sent))) if log.counted and log.times else 0
    return options.batch or (usual_day if usual_day >= SMALLEST_DAY else USUAL_BATCH)


def run_plan(traffic: Traffic, options: PlanOptions, seed: int, progress: Progress) -> PlanResult:
    from bandits.engine.replay import replay
    from bandits.engine.splitting import next_split

    progress(0.3, "Going through the log")
    log, batch = traffic.log, next_batch(traffic.log, options)
    past = replay(log.step, log.arm, log.sent, log.delivered, len(traffic.names))
    ahead = max(int(log.sent.sum()), BATCHES_AHEAD * batch) if options.horizon is None else options.horizon
    messages, favourite = next_split(
        past.beliefs, traffic.cost, options.alpha, options.quality_weight, batch, ahead
    )

    kept = np.unique(np.linspace(len(past.steps) - 1, 0, MOMENTS_KEPT).round().astype(int))
    so_far = past.sent.sum(axis=1).cumsum()
    times = [log.times[step] for step in past.steps] if log.times else [f"message {n:,}" for n in so_far]
    chances = _chances_good_enough(past, options.alpha, seed)
    arms = [
        PlannedArm(
            name=traffic.names[arm],
            cost=traffic.cost[arm],
            sent=sent,
            delivered=delivered,
            chance_good_enough=chances[arm],
            messages=int(messages[arm]),
            history=_history(past, arm, kept),
        )
        for arm, (sent, delivered) in enumerate(zip(traffic.sent, traffic.delivered, strict=True))
    ]
    return PlanResult(
        alpha=options.alpha,
        arms=arms,
        favourite=favourite,
        changes=[
            change for arm, name in enumerate(traffic.names) for change in _changes(past, arm, name, times)
        ],
        moments=so_far[kept].tolist(),
        times=[times[moment] for moment in kept] if log.dated else [],
    )


def _beta_counts(mean: Floats, variance: Floats) -> tuple[Floats, Floats]:
    outcomes = np.maximum(mean * (1 - mean) / variance - 1, 1)
    return mean * outcomes, (1 - mean) * outcomes


def _chances_good_enough(past: "Replay", alpha: float, seed: int) -> Floats:
    counts = _beta_counts(past.mean[-1], past.variance[-1])
    draws = np.random.default_rng(seed).beta(*counts, size=(DRAWS, past.mean.shape[1]))
    chances: Floats = (draws >= (1 - alpha) * draws.max(axis=1, keepdims=True)).mean(axis=0)
    return chances


def _history(past: "Replay", arm: int, moments: Ints) -> list[Estimate | None]:
    from scipy.special import betaincinv

    mean = past.mean[moments, arm]
    low, high = betaincinv(*_beta_counts(mean, past.variance[moments, arm]), [[0.025], [0.975]])
    tried = past.sent[:, arm].cumsum()[moments] > 0
    return [
        Estimate(rate=values[0], low=values[1], high=values[2]) if known else None
        for known, values in zip(tried, np.array([mean, low, high]).T.round(6).tolist(), strict=True)
    ]


def _changes(past: "Replay", arm: int, name: str, times: list[str]) -> list[Change]:
    mean, jumped, last = past.mean[:, arm], past.jumped[:, arm], len(times) - 1
    changes = []
    for start, end in np.flatnonzero(np.diff(jumped, prepend=False, append=False)).reshape(-1, 2):
        if end > last or past.jump_chance[start:end, arm].max() > SURE:
            until = times[end] if end <= last else ""
            before = past.usual[start, arm]
            changes.append(
                Change(
                    arm=name, kind="jump", since=times[start], until=until, before=before, after=mean[end - 1]
                )
            )
    shifts = abs(mean - mean[last]) / np.sqrt(past.variance[:, arm] + past.variance[last, arm]) * ~jumped
    if not jumped[last] and shifts[start := shifts.argmax()] > CLEAR_DRIFT:
        changes.append(
            Change(arm=name, kind="drift", since=times[start], before=mean[start], after=mean[last])
        )
    return changes
