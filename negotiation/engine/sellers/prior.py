"""What the Bayesian seller believes before she has said anything.

His unknowns form one vector: each item's value less its cost, each pair's weight, two numbers for the
price above which she asks for an item, and a few for her margin over time. They are all counted in units
of how much buyers differ on an item, and the worth of that unit in money is a further unknown.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from decisionsite.core.arrays import Floats
from negotiation.engine.sellers.brief import Brief
from negotiation.engine.tastes import learn_tastes

import os, json

P = dict(
    ws=1.0,
    wsd=0.6,
    wsd0=0.3,
    asc=1.0,
    asd=1.0,
    shift=0.25,
    shrink=0.15,
    lvl=0.6,
    slp=0.35,
    usd=0.4,
    ks=1.0,
    wn=0.3,
    damp=0.7,
    it=1,
    lam=0.02,
    rev=1.0,
    csd=0.5,
    sweeps=3,
    rough=0.01,
    pc=1.0,
    tail=0.0,
    temp=1.0,
    pm=1.0,
    start=1.0,
)


class Gaussian(NamedTuple):
    mean: Floats
    covariance: Floats


@dataclass(frozen=True, eq=False)
class Prior:
    belief: Gaussian
    spreads: Floats
    relative_costs: Floats
    unit: float
    unit_doubt: float
    margins: Floats


def margin_curves(rounds: int) -> Floats:
    time = np.linspace(0, 1, rounds + 1)[:, None]
    curves = 1 - time ** (2 ** np.linspace(-1.3, 1.3, 15))
    covariance = curves @ curves.T / curves.shape[1]
    sizes, shapes = np.linalg.eigh(covariance)
    return np.column_stack([np.full(rounds + 1, 0.15), (shapes * np.sqrt(sizes.clip(min=0)))[:, :-5:-1]])


def make_prior(brief: Brief) -> Prior:
    graph, history = brief.graph, brief.history
    tastes = learn_tastes(history, graph)
    mean_cost = float(brief.costs.mean()) or 1.0
    relative = brief.costs / mean_cost - 1
    count, pairs = graph.count, len(graph.pairs)
    shares = (history.bought + 1) / (history.baskets + 2)
    weights = tastes.weights * P["ws"]
    appeal = P["asc"] * (tastes.appeal + graph.pull(tastes.weights, shares)) - graph.pull(weights, shares)

    scatter = relative @ relative + 1e-9
    slope = -(relative @ appeal) / scatter
    line = appeal.mean() - slope * relative
    residual = np.var(appeal - line) + 0.01
    evidence = slope / np.sqrt(residual / scatter)
    error = P["shrink"] ** 2 * (1 + graph.pull(weights**2, np.ones(count))) + 3 / (history.baskets + 1)
    trust = np.maximum(residual - error.mean(), 0.02)
    appeal = line + (appeal - line) * trust / (trust + error)
    independent = np.clip((evidence - 1) / 2, 0, 1)
    spreads = 1 + 0.7 * (1 - independent) * relative
    cost_in_units = independent * slope * P["ks"] + (1 - independent) * 1.6
    pair_spreads = spreads[graph.pairs].min(axis=1)

    margins = margin_curves(brief.rounds) * count * P["csd"]
    mean = np.concatenate(
        [
            appeal * spreads,
            weights * pair_spreads,
            [0.2 * independent * slope, independent * slope * P["ks"]],
            np.zeros(margins.shape[1]),
        ]
    )
    doubts = np.concatenate(
        [
            spreads * np.sqrt(P["asd"] ** 2 + 3 / (history.baskets + 1)),
            pair_spreads * (P["wsd"] * np.abs(weights) + P["wsd0"]),
            [P["lvl"], P["slp"]],
            np.ones(margins.shape[1]),
        ]
    )
    covariance = np.diag(doubts**2)
    covariance[:count, :count] += P["shift"] ** 2 * np.outer(spreads, spreads)
    return Prior(
        Gaussian(mean, covariance),
        spreads,
        relative,
        mean_cost / cost_in_units,
        P["usd"] * (2 - independent),
        margins,
    )
