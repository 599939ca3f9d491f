"""The arms as they truly are, and what each pull loses against someone who knows that."""

from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints

ROUNDING = 1e-12
"""An arm exactly on the floor is good enough, whichever way the floor was rounded."""
NARROWEST_BAND = 0.01
"""A shortfall is measured in tolerance bands, so alpha 0 needs a stand-in."""


class World(NamedTuple):
    """Qualities and costs, periods x arms, that hold within each period. Policies see only the costs."""

    quality: Floats
    cost: Floats
    by_cost: Ints
    """Each period's arms, cheapest first."""
    edges: Ints
    """Period p has the rounds from ``edges[p]`` up to ``edges[p + 1]``, counted from 0."""
    alpha: float
    batch: int
    quality_weight: float


def make_world(
    quality: Floats, cost: Floats, edges: Ints, alpha: float, batch: int = 1, quality_weight: float = 1
) -> World:
    """Give every field one type and memory layout, so that each kernel is compiled once."""
    quality = np.array(quality, dtype=float, order="C")
    cost = np.array(np.broadcast_to(cost, quality.shape), dtype=float, order="C")
    by_cost = np.argsort(cost, axis=1, kind="stable")
    edges = np.array(edges, dtype=np.int64)
    return World(quality, cost, by_cost, edges, float(alpha), int(batch), float(quality_weight))


def floor(world: World) -> Floats:
    """Give each period's least acceptable quality: theta = (1 - alpha) max mu."""
    lowest: Floats = (1 - world.alpha) * world.quality.max(axis=1)
    return lowest


def good_enough(world: World) -> Bools:
    return world.quality >= floor(world)[:, None] - ROUNDING


def target_arms(world: World) -> Ints:
    """Give each period's cheapest arm that is good enough."""
    return _cheapest_of(world, good_enough(world))


def best_arms(world: World) -> Ints:
    return _cheapest_of(world, world.quality == world.quality.max(axis=1, keepdims=True))


def overspend(world: World) -> Floats:
    """Give the cost regret of one pull, periods x arms. A cheap pull never repays a dear one.

    Examples
    --------
    >>> world = make_world(np.array([[0.7, 0.85, 0.9]]), np.array([1, 2, 5]), np.array([0, 10]), alpha=0.1)
    >>> overspend(world).tolist(), shortfall(world).round(2).tolist()
    ([[0.0, 0.0, 3.0]], [[0.11, 0.0, 0.0]])
    """
    return np.maximum(world.cost - np.take_along_axis(world.cost, target_arms(world)[:, None], axis=1), 0)


def shortfall(world: World) -> Floats:
    """Give the quality regret of one pull, periods x arms."""
    return np.where(good_enough(world), 0, floor(world)[:, None] - world.quality)


def loss(world: World) -> Floats:
    """Put both regrets on one scale: a tolerance band of shortfall counts as the whole price range."""
    band = (world.alpha or NARROWEST_BAND) * world.quality.max(axis=1, keepdims=True)
    bands_short = shortfall(world) / np.where(band > 0, band, 1)
    total: Floats = overspend(world) / (np.ptp(world.cost) or 1) + world.quality_weight * bands_short
    return total


def _cheapest_of(world: World, allowed: Bools) -> Ints:
    arms: Ints = np.where(allowed, world.cost, np.inf).argmin(axis=1)
    return arms
