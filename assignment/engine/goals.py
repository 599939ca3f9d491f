"""What the exact solver minimises: goals, each among the best assignments for those before it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from assignment.engine.network import Network
from assignment.engine.problem import UNLISTED, WAITING, GoalName, Problem
from decisionsite.core.arrays import Ints

TRADE_UNIT = 2**20
"""Traded against evenness, one unit of distance is this many whole units of cost."""


class Goal(NamedTuple):
    """The costs of the arcs taken, plus ``evenness`` times the sum of load² / capacity."""

    name: GoalName
    costs: Ints
    evenness: float = 0.0
    finest: int = 0
    """Where costs take many values, the largest: the flow solver then works from coarse to fine."""
    unit: float = 1.0
    """How many units of cost make one of the user's."""


def goals(problem: Problem, network: Network) -> Iterator[Goal]:
    """Yield the goals one at a time, since long lists make many."""
    waits = network.arcs.ranks == WAITING if problem.waiting_list else None
    if waits is not None:
        yield Goal("waiting", waits.astype(np.int64))
    if problem.previous is not None:
        yield fewest_moves(network, problem.previous)
    if waits is not None:
        claims = np.empty(problem.student_count, dtype=np.int64)
        claims[queue(problem, network)] = np.arange(problem.student_count, 0, -1)
        yield Goal("waiting draw", waits * claims[network.arcs.students], finest=problem.student_count)
    if problem.evenness:
        yield _trade(problem, network)
        return
    for table in rank_costs(problem):
        yield Goal("objective", table.take(network.arcs.ranks))
    if loads_can_vary(problem):
        yield _even_loads(problem, network)


def queue(problem: Problem, network: Network) -> Ints:
    """Order the students by their claim to a place: as drawn, but those who made choices first."""
    return network.students[np.argsort(~problem.has_choices[network.students], kind="stable")]


def fewest_moves(network: Network, standing: Ints) -> Goal:
    had = standing[network.arcs.students]
    return Goal("moves", ((had != WAITING) & (had != network.arcs.heads)).astype(np.int64))


def rank_costs(problem: Problem) -> Iterator[Ints]:
    """Yield the objective as tables that are indexed by rank."""
    if problem.objective == "distance":
        yield problem.distances
        return
    ranks = np.array([UNLISTED, *range(1, problem.highest_rank + 1), WAITING])
    yield (ranks == UNLISTED).astype(np.int64)
    if problem.objective == "greedy":
        # With the earlier counts held, the fewest below a rank means the most on it.
        yield from ((ranks > rank).astype(np.int64) for rank in range(1, problem.highest_rank))
    else:
        yield from ((ranks == rank).astype(np.int64) for rank in range(problem.highest_rank, 1, -1))


def loads_can_vary(problem: Problem) -> bool:
    return problem.waiting_list or problem.has_workloads or problem.places > problem.student_count


def score(problem: Problem, network: Network, goal: Goal, placed: Ints) -> float:
    """Give a goal's value for an assignment, in the user's units."""
    students, heads, _ = network.arcs
    costs = np.zeros(problem.student_count)
    # Students have their hub's cost, unless an arc leads straight to their place.
    for taken in (
        heads > network.sink,
        heads == np.where(placed == WAITING, network.waiting, placed)[students],
    ):
        costs[students[taken]] = goal.costs[taken]
    squares = problem.loads(placed) ** 2 / problem.supervisors.yardsticks
    return float(costs.sum() + goal.evenness * math.fsum(squares)) / goal.unit


def _even_loads(problem: Problem, network: Network) -> Goal:
    # The k-th student of a supervisor adds (2k - 1) / capacity. Two such fractions that differ do so by
    # at least 1 / largest², so this weight keeps them apart as whole numbers.
    capacities = problem.supervisors.capacities
    largest = float(capacities.max()) * (1 if (capacities % 1 == 0).all() else 100)
    weight = min(max(largest, 1.0) ** 2, 2.0**48)
    return Goal("evenness", np.zeros(len(network.arcs.heads), np.int64), weight, int(2 * weight), weight)


def _trade(problem: Problem, network: Network) -> Goal:
    # Leaving a full supervisor for an empty one takes about 2 from the sum of load² / capacity.
    weight = problem.evenness / 2 * TRADE_UNIT
    costs = (problem.distances * TRADE_UNIT).take(network.arcs.ranks)
    return Goal("objective", costs, weight, max(TRADE_UNIT, int(2 * weight)), TRADE_UNIT)
