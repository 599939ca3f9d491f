"""The exact solver: a certified flow where the rules allow it, and an integer program elsewhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from assignment.engine.certificate import Slack, certify, narrow, slack_of
from assignment.engine.deal import deal
from assignment.engine.flow import Flow, minimise, start
from assignment.engine.goals import Goal
from assignment.engine.network import Network
from assignment.engine.problem import Problem
from decisionsite.core.arrays import Bools, Ints


class CrowdedError(Exception):
    """No flow exists: these nodes hold more students than can leave them."""

    def __init__(self, nodes: Bools) -> None:
        self.nodes = nodes


@dataclass(frozen=True)
class Solution:
    placed: Ints
    unproven: tuple[Goal, float, float] | None = None
    """At a time limit: the goal being worked on, the best value found, and a bound on it."""


def solve(
    problem: Problem,
    network: Network,
    goals: Iterable[Goal],
    seconds: float = np.inf,
    open_arcs: Bools | None = None,
) -> Solution:
    """Find the best assignment that uses only the open arcs.

    Raises ``CrowdedError`` or ``mip.NoSolutionError`` if there is none, and ``TimeoutError`` if an
    integer program has found none in time.
    """
    if problem.is_flow:
        return Solution(solve_flow(network, goals, open_arcs))
    from assignment.engine.mip import solve_program

    seats, amounts, unproven = solve_program(problem, network, goals, seconds, open_arcs)
    return Solution(deal(network, seats, amounts), unproven)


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


def any_flow(network: Network, open_arcs: Bools | None = None) -> Ints:
    """Find some assignment that the network allows, or raise ``CrowdedError``."""
    return solve_flow(network, [Goal("objective", np.zeros(len(network.arcs.heads), np.int64))], open_arcs)
