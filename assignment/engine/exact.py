"""The exact solver: a certified flow where the rules allow it, and an integer program elsewhere."""

from collections.abc import Iterable, Iterator

import numpy as np

from assignment.engine.certificate import Slack, certify, narrow, slack_of
from assignment.engine.deal import deal
from assignment.engine.flow import minimise, start
from assignment.engine.goals import Goal
from assignment.engine.market import Flow
from assignment.engine.network import Network
from assignment.engine.problem import Problem
from assignment.engine.solution import CrowdedError, Solution
from decisionsite.core.arrays import Bools, Ints


def solve(
    problem: Problem,
    network: Network,
    goals: Iterable[Goal],
    seconds: float = np.inf,
    open_arcs: Bools | None = None,
) -> Solution:
    """Find the best assignment that uses only the open arcs.

    Raises ``ConflictError`` if there is none, or ``TimeoutError`` if an integer program finds none in time.
    """
    if problem.is_flow:
        return Solution(solve_flow(network, goals, open_arcs))
    from assignment.engine.program import solve_program

    return solve_program(problem, network, goals, seconds, open_arcs)


def solve_flow(network: Network, goals: Iterable[Goal], open_arcs: Bools | None = None) -> Ints:
    flow = start(network, open_arcs)
    for _ in pursue(network, flow, goals):
        pass
    return deal(network, flow.seats, flow.amounts)


def pursue(network: Network, flow: Flow, goals: Iterable[Goal]) -> Iterator[tuple[Goal, Ints]]:
    """Meet each goal in turn, changing the flow, and yield it with the prices that prove it."""
    met: tuple[Goal, Slack] | None = None
    for goal in goals:
        if met:
            narrow(network, flow, *met)
        prices, crowded = minimise(network, flow, goal.costs, goal.evenness, goal.finest)
        if crowded.any():
            raise CrowdedError(crowded)
        slack = slack_of(network, flow, goal, prices)
        certify(network, flow, slack)
        met = goal, slack
        yield goal, prices


def no_goal(network: Network) -> list[Goal]:
    """Give the goals for when any assignment will do."""
    return [Goal("objective", np.zeros(len(network.arcs.heads), np.int64))]
