"""PE-CS (Juneja, Joe-Wong and Yagan, 2025): find the best arm, then try each cheaper one against it.

It assumes that nothing changes, so it ranks the arms by their first prices.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bandits.engine.world import World
from decisionsite.core.arrays import Ints
from decisionsite.core.compiled import kernel

MOST_STAGES_AHEAD = 5
"""How much more precisely than a candidate the best arm may be measured."""


class Trial(NamedTuple):
    """One run so far. The arrays other than ``pulls`` are in order of cost."""

    pulls: Ints
    sent: Ints
    delivered: Ints
    stage: Ints


@kernel
def play_elimination(world: World, random: Generator, runs: Ints) -> None:
    for run in range(len(runs)):
        counts = np.zeros((3, runs.shape[2]), dtype=np.int64)
        trial = Trial(runs[run], counts[0], counts[1], counts[2])
        chosen = _first_accepted(world, random, trial, _find_best(world, random, trial))
        _send(world, random, trial, chosen, world.edges[-1])


@kernel
def _find_best(world: World, random: Generator, trial: Trial) -> int:
    active = list(range(len(trial.sent)))
    stage = 0
    while len(active) > 1 and trial.sent.sum() < world.edges[-1]:
        samples, radius = _precision(world.edges[-1], stage)
        for rank in active:
            _send(world, random, trial, rank, samples - trial.sent[rank])
            trial.stage[rank] = stage
        # Outcomes arrive only when the batch ends, so the arms in the running share the rest of it.
        rest = -trial.sent.sum() % world.batch
        highest = 0.0
        for turn, rank in enumerate(active):
            _send(world, random, trial, rank, (rest + turn) // len(active))
            highest = max(highest, _mean(trial, rank))
        active = [rank for rank in active if _mean(trial, rank) + radius > highest - radius]
        stage += 1
    return active[0]


@kernel
def _first_accepted(world: World, random: Generator, trial: Trial, best: int) -> int:
    horizon, kept = world.edges[-1], 1 - world.alpha
    rank = 0
    while rank < best and trial.sent.sum() < horizon:
        samples, radius = _precision(horizon, trial.stage[rank])
        best_stage = min(trial.stage[best], trial.stage[rank] + MOST_STAGES_AHEAD)
        best_samples, best_radius = _precision(horizon, best_stage)
        _send(world, random, trial, rank, samples - trial.sent[rank])
        _send(world, random, trial, best, best_samples - trial.sent[best])
        _send(world, random, trial, rank, -trial.sent.sum() % world.batch)
        # As in the authors' program, acceptance takes the candidate's radius for both arms.
        if _mean(trial, rank) - radius > kept * (_mean(trial, best) + radius):
            break
        if _mean(trial, rank) + radius < kept * (_mean(trial, best) - best_radius):
            rank += 1
        else:
            trial.stage[rank] += 1
            trial.stage[best] = max(trial.stage[best], trial.stage[rank])
    return rank


@kernel
def _precision(horizon: int, stage: int) -> tuple[int, float]:
    """Give the samples that tell apart a gap of 2^-stage, and the confidence radius they leave."""
    squared_gap = 0.25**stage
    confidence = max(math.log(horizon * squared_gap), 1.0)
    samples = math.ceil(2 * confidence / squared_gap)
    return samples, math.sqrt(confidence / (2 * samples))


@kernel
def _mean(trial: Trial, rank: int) -> float:
    return float(trial.delivered[rank] / max(trial.sent[rank], 1))


@kernel
def _send(world: World, random: Generator, trial: Trial, rank: int, count: int) -> None:
    """Pull an arm this many more times, or until the horizon."""
    arm, start = world.by_cost[0, rank], trial.sent.sum()
    for period in range(len(trial.pulls)):
        rounds = range(max(start, world.edges[period]), min(start + count, world.edges[period + 1]))
        quality, delivered = world.quality[period, arm], 0
        for _ in rounds:
            delivered += random.random() < quality
        trial.delivered[rank] += delivered
        trial.sent[rank] += len(rounds)
        trial.pulls[period, arm] += len(rounds)
