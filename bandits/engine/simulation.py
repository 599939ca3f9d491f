"""Play a policy many times, on all cores."""

import math
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from bandits.engine.world import World, best_arms, loss, make_world, overspend, shortfall
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.progress import Advance, unwatched
from decisionsite.core.threads import on_all_cores

Policy: TypeAlias = Literal[
    "recommended",
    "ucb",
    "thompson",
    "thompson-gaussian",
    "explore-then-commit",
    "pairwise-elimination",
    "thompson-discounted",
    "always-cheapest",
    "always-best",
]

# Each takes a world and a generator, and fills in the pulls of some runs. numba loads only when one is used.
PLAYERS: dict[Policy, str] = {
    "recommended": "recommended:play_recommended",
    "ucb": "confidence:play_ucb",
    "thompson": "thompson:play_beta",
    "thompson-gaussian": "thompson:play_gaussian",
    "explore-then-commit": "confidence:play_explore_then_commit",
    "pairwise-elimination": "elimination:play_elimination",
    "thompson-discounted": "thompson:play_discounted",
    "always-cheapest": "simulation:play_cheapest",
    "always-best": "simulation:play_best",
}

PULLS_PER_TASK = 250_000
"""Short runs share a task and its generator, since starting one costs as much as some thousand pulls."""


@dataclass(frozen=True)
class Simulation:
    pulls: Ints
    """Runs x periods x arms."""
    cost_regret: Floats
    """One total a run, as are the next two."""
    quality_regret: Floats
    score: Floats
    """Both regrets on one scale, for an average round."""


def simulate(
    quality: ArrayLike,
    cost: ArrayLike,
    *,
    alpha: float,
    horizon: int,
    policy: Policy = "recommended",
    runs: int = 100,
    batch: int = 1,
    seed: int | None = None,
    quality_weight: float = 1,
) -> Simulation:
    """Play a policy for ``horizon`` rounds, ``runs`` times over.

    Parameters
    ----------
    quality
        Each arm's chance of success, or periods x arms for periods of equal length.
    cost
        Each arm's cost for one pull, or periods x arms.
    alpha
        An arm is good enough if its quality is within this fraction of the best.
    batch
        The policy sees outcomes only after each batch of this many pulls.
    quality_weight
        How many price ranges one tolerance band of shortfall counts for, in the score.

    Examples
    --------
    >>> result = simulate([0.7, 0.9], [1, 3], alpha=0.1, horizon=1000, policy="always-cheapest", runs=2)
    >>> result.pulls.tolist(), result.quality_regret.round().tolist()
    ([[[1000, 0]], [[1000, 0]]], [110.0, 110.0])
    """
    qualities, costs = np.atleast_2d(np.asarray(quality, dtype=float)), np.asarray(cost, dtype=float)
    whole = all(count >= 1 and count % 1 == 0 for count in (horizon, runs, batch))
    demands = {
        "quality must hold one number an arm, or periods x arms": qualities.ndim == 2 and qualities.size > 0,
        "every quality must be from 0 to 1": ((qualities >= 0) & (qualities <= 1)).all(),
        "cost must hold one number an arm": costs.shape in (qualities.shape[1:], qualities.shape),
        "every cost must be a finite number": np.isfinite(costs).all(),
        "alpha must be from 0 to 1": 0 <= alpha <= 1,
        "horizon, runs and batch must be whole numbers of 1 or more": whole,
        "quality_weight must be above 0": 0 < quality_weight < math.inf,
        f"policy must be one of {', '.join(PLAYERS)}": policy in PLAYERS,
    }
    if unmet := [demand for demand, met in demands.items() if not met]:
        raise ValueError("; ".join(unmet))
    edges = np.arange(len(qualities) + 1) * int(horizon) // len(qualities)
    return play(make_world(qualities, costs, edges, alpha, batch, quality_weight), policy, int(runs), seed)


def play(
    world: World,
    policy: Policy,
    runs: int,
    seed: int | None,
    progress: Advance = unwatched,
) -> Simulation:
    player = resolve_name(f"bandits.engine.{PLAYERS[policy]}")
    horizon = int(world.edges[-1])
    pulls = np.zeros((runs, *world.quality.shape), dtype=np.int64)
    # The tasks and their seeds do not depend on the number of cores, so neither does the result.
    tasks = np.array_split(pulls, min(runs, math.ceil(runs * horizon / PULLS_PER_TASK)))

    generators = map(
        np.random.Generator, map(np.random.SFC64, np.random.SeedSequence(seed).spawn(len(tasks)))
    )
    on_all_cores(lambda pair: player(world, *pair), list(zip(generators, tasks, strict=True)), progress)

    def total(per_pull: Floats) -> Floats:
        totals: Floats = np.einsum("rpa,pa->r", pulls, per_pull)
        return totals

    return Simulation(pulls, total(overspend(world)), total(shortfall(world)), total(loss(world)) / horizon)


def play_cheapest(world: World, random: np.random.Generator, runs: Ints) -> None:
    runs[:, np.arange(len(world.cost)), world.by_cost[:, 0]] = np.diff(world.edges)


def play_best(world: World, random: np.random.Generator, runs: Ints) -> None:
    runs[:, np.arange(len(world.cost)), best_arms(world)] = np.diff(world.edges)
