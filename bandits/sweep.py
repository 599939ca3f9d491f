"""Repeat an experiment while alpha, one arm's quality or the horizon varies."""

from dataclasses import dataclass, replace

import numpy as np

from bandits import experiment
from bandits.engine.simulation import play
from bandits.engine.world import World
from bandits.intake.arms import Arms, read_arms
from bandits.options import MAX_ROUNDS, POLICIES, SweepOptions
from bandits.result import SweepPoint, SweepResult
from decisionsite.core.errors import Findings, InputError
from decisionsite.core.progress import Progress, stage
from decisionsite.core.tables import Inputs
from decisionsite.core.wording import counted

HIGHEST_ALPHA = 0.2
SHORTEST_HORIZON = 1 / 32
"""As a share of the longest."""


@dataclass(frozen=True)
class Sweep:
    arms: Arms
    arm: int
    """The arm whose quality varies, if one does."""
    values: list[float]


def read_sweep(inputs: Inputs, options: SweepOptions, findings: Findings) -> Sweep:
    arms = read_arms(inputs.tables["arms"], findings)
    if (options.arm or 1) > len(arms.names):
        count = counted(len(arms.names), "route")
        raise InputError(f"There is no route {options.arm}: the file has {count}. Give a lower number.")
    arm = options.arm - 1 if options.arm else int(arms.cost[0].argmin())
    values = _values(arms, arm, options)
    horizons = list(map(int, values)) if options.over == "horizon" else [options.horizon] * len(values)
    experiment.check_size(arms, options, sum(horizons))
    experiment.warn_of_late_changes(inputs.tables["arms"], arms, max(horizons), findings)
    return Sweep(arms, arm, values)


def _values(arms: Arms, arm: int, options: SweepOptions) -> list[float]:
    lowest, highest = _usual_range(arms, arm, options)
    lowest = lowest if options.lowest is None else options.lowest
    highest = highest if options.highest is None else options.highest
    least, most = (1, MAX_ROUNDS) if options.over == "horizon" else (0, 1)
    if not least <= lowest <= highest <= most:
        raise InputError(
            f"The values to try would run from {lowest:,.6g} to {highest:,.6g}. "
            f"Give a lowest and a highest value, in that order, from {least} to {most:,}."
        )
    if options.over == "horizon":
        values = np.geomspace(lowest, highest, options.steps).round()
    else:
        values = np.linspace(lowest, highest, options.steps).round(12)
    return sorted(set(values.tolist()))


def _usual_range(arms: Arms, arm: int, options: SweepOptions) -> tuple[float, float]:
    if options.over == "alpha":
        return 0, min(max(HIGHEST_ALPHA, 2 * options.alpha), 1)
    if options.over == "horizon":
        return max((options.highest or options.horizon) * SHORTEST_HORIZON, 1), options.horizon
    # The hardest case is an arm exactly on the floor, so that is the middle of the range.
    floor = (1 - options.alpha) * float(np.delete(arms.quality[0], arm).max(initial=0)) or 0.5
    reach = min(3 * max(options.alpha, 0.02) * floor, floor, max(1 - floor, 0.05))
    return floor - reach, min(floor + reach, 1)


def run_sweep(sweep: Sweep, options: SweepOptions, seed: int, progress: Progress) -> SweepResult:
    policies = experiment.chosen_policies(options)
    points, parts = [], len(sweep.values) * len(policies)
    for step, value in enumerate(sweep.values):
        world = _world_at(sweep, options, value)
        totals = []
        for part, policy in enumerate(policies, start=step * len(policies)):
            doing = f"Value {step + 1} of {len(sweep.values)}: {POLICIES[policy]}"
            report = stage(progress, part / parts, (part + 1) / parts, doing)
            totals.append(experiment.totals(world, policy, play(world, policy, options.runs, seed, report)))
        target = max(experiment.arm_summaries(sweep.arms.names, world), key=lambda arm: arm.target)
        yardsticks = experiment.yardsticks(world)
        points.append(SweepPoint(value=value, yardsticks=yardsticks, target=target.name, totals=totals))
    arm = sweep.arms.names[sweep.arm] if options.over == "quality" else ""
    return SweepResult(over=options.over, arm=arm, runs=options.runs, points=points)


def _world_at(sweep: Sweep, options: SweepOptions, value: float) -> World:
    if options.over == "quality":
        quality = sweep.arms.quality.copy()
        quality[:, sweep.arm] = value
        return experiment.world_of(replace(sweep.arms, quality=quality), options)
    setting = {"alpha": value} if options.over == "alpha" else {"horizon": int(value)}
    return experiment.world_of(sweep.arms, options.model_copy(update=setting))
