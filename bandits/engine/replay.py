"""Bring the recommended policy's beliefs up to date with a log, and keep what it believed on the way."""

from dataclasses import dataclass

import numpy as np

from bandits.engine.beliefs import JUMPED, Beliefs, no_beliefs, observe, usual_rate
from decisionsite.core.arrays import Bools, Floats, Ints
from decisionsite.core.compiled import kernel

MOST_MOMENTS = 1000
SHORTEST_HORIZON = 2000
"""A handful of messages should not make drift and jumps seem a matter of a few rounds."""


@dataclass(frozen=True)
class Replay:
    beliefs: Beliefs
    steps: Ints
    """The last of the log's steps in each moment. The other arrays are moments x arms."""
    sent: Ints
    mean: Floats
    variance: Floats
    usual: Floats
    jump_chance: Floats
    jumped: Bools


def replay(step: Ints, arm: Ints, sent: Ints, delivered: Ints, arms: int) -> Replay:
    """Take rows in order of their steps. The log is taken to be the first half of the horizon."""
    so_far = np.bincount(step, sent).cumsum()
    moment_of = np.unique(np.ceil(so_far * MOST_MOMENTS / max(so_far[-1], 1)), return_inverse=True)[1]
    counts = np.zeros((2, moment_of[-1] + 1, arms), dtype=np.int64)
    np.add.at(counts[0], (moment_of[step], arm), sent)
    np.add.at(counts[1], (moment_of[step], arm), delivered)

    beliefs = no_beliefs(arms, float(max(2 * so_far[-1], SHORTEST_HORIZON)))
    states = []
    for tried, arrived in zip(*counts, strict=True):
        observe(beliefs, tried, arrived)
        usual = usual_rates(beliefs)
        now = np.where(beliefs.jumped, [beliefs.mean[JUMPED], beliefs.variance[JUMPED]], usual)
        states.append(np.array([*now, usual[0], beliefs.jump_chance, beliefs.jumped]))
    mean, variance, usual, jump_chance, jumped = np.stack(states, axis=1)
    last_steps = np.searchsorted(moment_of, np.arange(len(states)), side="right") - 1
    return Replay(beliefs, last_steps, counts[0], mean, variance, usual, jump_chance, jumped > 0)


@kernel
def usual_rates(beliefs: Beliefs) -> Floats:
    rates = np.empty((2, len(beliefs.jumped)))
    for arm in range(len(beliefs.jumped)):
        rates[0, arm], rates[1, arm] = usual_rate(beliefs, arm)
    return rates
