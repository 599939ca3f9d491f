"""Compare policies on one set of arms."""

from collections.abc import Sequence

import numpy as np

from bandits.engine.simulation import Policy, Simulation, play
from bandits.engine.world import (
    World,
    best_arms,
    floor,
    good_enough,
    make_world,
    overspend,
    shortfall,
    target_arms,
)
from bandits.intake.arms import Arms, read_arms
from bandits.options import POLICIES, SimulateOptions
from bandits.result import ArmSummary, Band, Course, ExperimentResult, Performance, Totals, Yardsticks
from decisionsite.core.arrays import Bools, Floats, Ints
from decisionsite.core.errors import Findings, InputError
from decisionsite.core.progress import Progress, stage
from decisionsite.core.tables import Inputs, Table

MAX_WORK = 50 * 10**9
"""Rounds x runs x arms x policies: about ten minutes of one core if all are Thompson's, the slowest."""
MAX_TALLIES = 30 * 10**6
"""Runs x periods x arms, which is what takes memory."""
CHECKPOINTS = 50


def read_experiment(inputs: Inputs, options: SimulateOptions, findings: Findings) -> Arms:
    arms = read_arms(inputs.tables["arms"], findings)
    check_size(arms, options, options.horizon)
    warn_of_late_changes(inputs.tables["arms"], arms, options.horizon, findings)
    return arms


def check_size(arms: Arms, options: SimulateOptions, rounds: int) -> None:
    policies, count = len(chosen_policies(options)), len(arms.names)
    if (work := rounds * options.runs * count * policies) > MAX_WORK:
        raise InputError(
            f"This experiment is too large: {rounds:,} messages × {options.runs:,} runs × {count} routes × "
            f"{policies} policies is {work:,}, and the work limit is {MAX_WORK:,}. "
            "Lower the horizon or the runs, or compare fewer policies."
        )
    if options.runs > (most := MAX_TALLIES // (count * (len(arms.starts) + CHECKPOINTS))):
        raise InputError(f"With this many routes and changes, the limit is {most:,} runs. Lower the runs.")


def warn_of_late_changes(table: Table, arms: Arms, horizon: int, findings: Findings) -> None:
    if arms.starts[-1] >= horizon:
        message = (
            f"Some changes come after the last of the {horizon:,} messages. Raise the horizon to see them."
        )
        findings.warnings.append(table.issue(message, column=table.column("from")))


def chosen_policies(options: SimulateOptions) -> list[Policy]:
    return sorted(set(options.policy), key=list(POLICIES).index)


def run_experiment(arms: Arms, options: SimulateOptions, seed: int, progress: Progress) -> ExperimentResult:
    marks = np.unique(np.arange(CHECKPOINTS + 1) * options.horizon // CHECKPOINTS)
    world = world_of(arms, options, marks.tolist())
    firsts = np.searchsorted(world.edges, marks[:-1])
    policies = chosen_policies(options)
    courses = []
    for number, policy in enumerate(policies):
        doing = f"Simulating: {POLICIES[policy]}"
        report = stage(progress, number / len(policies), (number + 1) / len(policies), doing)
        courses.append(_course(world, policy, play(world, policy, options.runs, seed, report), firsts))

    def between_marks(values: Floats) -> Floats:
        sums = np.add.reduceat(values.T * np.diff(world.edges), firsts, axis=-1)
        means: Floats = (sums / np.diff(marks)).T.round(6)
        return means

    return ExperimentResult(
        alpha=options.alpha,
        runs=options.runs,
        batch=options.batch,
        arms=arm_summaries(arms.names, world),
        yardsticks=yardsticks(world),
        checkpoints=marks[1:].tolist(),
        quality=between_marks(world.quality).tolist(),
        floor=between_marks(floor(world)).tolist(),
        courses=courses,
    )


def world_of(arms: Arms, options: SimulateOptions, marks: Sequence[int] = ()) -> World:
    """Start a new period at each change, and at each mark."""
    edges = np.union1d(arms.starts[arms.starts < options.horizon], [*marks, options.horizon])
    rows = np.searchsorted(arms.starts, edges[:-1], side="right") - 1
    quality, cost = arms.quality[rows], arms.cost[rows]
    return make_world(quality, cost, edges, options.alpha, options.batch, options.quality_weight)


def arm_summaries(names: list[str], world: World) -> list[ArmSummary]:
    enough, target = good_enough(world), target_arms(world)
    cost, quality = (
        np.quantile(values, 0.5, axis=0, weights=np.diff(world.edges), method="inverted_cdf")
        for values in (world.cost, world.quality)
    )
    return [
        ArmSummary(
            name=name,
            cost=cost[arm],
            quality=quality[arm],
            good_enough=_average(world, enough[:, arm]),
            target=_average(world, target == arm),
        )
        for arm, name in enumerate(names)
    ]


def yardsticks(world: World) -> Yardsticks:
    def playing(arms: Ints) -> Performance:
        at = np.arange(len(arms)), arms
        return Performance(cost=_average(world, world.cost[at]), quality=_average(world, world.quality[at]))

    lowest = _average(world, floor(world))
    return Yardsticks(floor=lowest, best=playing(best_arms(world)), target=playing(target_arms(world)))


def totals(world: World, policy: Policy, simulation: Simulation) -> Totals:
    def error(values: Floats) -> float:
        return float(values.std() / max(len(values) - 1, 1) ** 0.5)

    shares = simulation.pulls.mean(axis=0) / world.edges[-1]
    return Totals(
        policy=policy,
        cost=_tidy((shares * world.cost).sum()),
        quality=_tidy((shares * world.quality).sum()),
        cost_regret=_tidy(simulation.cost_regret.mean()),
        cost_error=round(error(simulation.cost_regret), 9),
        quality_regret=_tidy(simulation.quality_regret.mean()),
        quality_error=round(error(simulation.quality_regret), 9),
        score=_tidy(simulation.score.mean()),
    )


def _course(world: World, policy: Policy, simulation: Simulation, firsts: Ints) -> Course:
    def band(per_pull: Floats) -> Band:
        by_period = np.einsum("rpa,pa->rp", simulation.pulls, per_pull)
        so_far = np.add.reduceat(by_period, firsts, axis=1).cumsum(axis=1)
        low, high = np.percentile(so_far, [10, 90], axis=0)
        mean, low, high = (list(map(_tidy, line)) for line in (so_far.mean(axis=0), low, high))
        return Band(mean=mean, low=low, high=high)

    traffic = np.add.reduceat(simulation.pulls.sum(axis=0), firsts)
    return Course(
        totals=totals(world, policy, simulation),
        cost_regret=band(overspend(world)),
        quality_regret=band(shortfall(world)),
        traffic=(traffic / traffic.sum(axis=1, keepdims=True)).round(5).tolist(),
    )


def _average(world: World, values: Floats | Bools) -> float:
    return _tidy(np.average(np.asarray(values, dtype=float), weights=np.diff(world.edges)))


def _tidy(number: float) -> float:
    """Drop the noise of summing, so that equal figures compare and download as equal."""
    return float(f"{number:.11g}")
