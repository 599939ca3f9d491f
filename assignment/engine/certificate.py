"""The proof that a flow is cheapest, checked apart from the solver that found it.

By linear programming duality a feasible flow is cheapest if, at some prices, no student would rather
take another arc and no link would rather carry more or less. The changes that cost exactly nothing
lead to all the other cheapest flows, among which the next goal chooses.
"""

from typing import NamedTuple

import numpy as np

from assignment.engine.goals import Goal
from assignment.engine.market import Flow
from assignment.engine.network import Network
from decisionsite.core.arrays import Ints


class Slack(NamedTuple):
    """What each change would cost at the prices: the reduced costs."""

    arcs: Ints
    more: Ints
    less: Ints
    """One more student on a link, or one less."""


def slack_of(network: Network, flow: Flow, goal: Goal, prices: Ints) -> Slack:
    links = network.links
    arcs = goal.costs + prices.take(network.arcs.heads)
    arcs -= arcs[flow.seats].repeat(network.starts[1:] - network.starts[:-1])
    more = prices[links.heads] - prices[links.tails]
    less = -more
    if goal.evenness:
        more += (goal.evenness * (2 * flow.amounts + 1) / links.capacities).astype(np.int64)
        less -= (goal.evenness * (2 * flow.amounts - 1) / links.capacities).astype(np.int64)
    return Slack(arcs, more, less)


def certify(network: Network, flow: Flow, slack: Slack) -> None:
    """Raise unless the flow is feasible and no change has a negative cost."""
    nodes, links, seats, amounts = len(network.turns), network.links, flow.seats, flow.amounts
    balance = np.bincount(links.heads, amounts, nodes) - np.bincount(links.tails, amounts, nodes)
    balance += np.bincount(network.arcs.heads[seats], minlength=nodes)
    balance[network.sink] -= len(seats)
    faults = (
        balance,
        (seats < network.starts[:-1]) | (seats >= network.starts[1:]) | ~flow.open[seats],
        (amounts < flow.lows) | (amounts > flow.highs),
        flow.open & (slack.arcs < 0),
        ((amounts < flow.highs) & (slack.more < 0)) | ((amounts > flow.lows) & (slack.less < 0)),
    )
    if any(map(np.count_nonzero, faults)):
        raise RuntimeError("The assignment failed its own proof of optimality.")


def narrow(network: Network, flow: Flow, goal: Goal, slack: Slack) -> None:
    """Leave only the freedom that costs this goal nothing."""
    flow.open[:] &= slack.arcs == 0
    # Where each further student costs more than the last, at most one step is free.
    reach = np.where(network.links.capacities < np.inf, 1, flow.highs) if goal.evenness else flow.highs
    np.maximum(flow.lows, flow.amounts - reach * (slack.less == 0), out=flow.lows)
    np.minimum(flow.highs, flow.amounts + reach * (slack.more == 0), out=flow.highs)
