"""Make a learned rule as short to read as it can be without sorting any worse."""

from dataclasses import replace

import numpy as np

from decisionsite.core.arrays import Ints
from sorting.engine.coalitions import smallest_weights
from sorting.engine.model import Model
from sorting.engine.ranks import CLEAR, SUPPORT, Examples, Rule

ROUND_WEIGHTS = np.arange(0.6, 8, 0.3)
"""The heaviest weight of each rounding that is tried, before it is rounded itself."""


def without_idle_vetoes(examples: Examples, rule: Rule) -> Rule:
    """Withdraw each veto that the examples give no reason for."""
    if not rule.cuts[CLEAR].any():
        return rule
    rule = rule.copy()
    supported, clearance = rule.passes(examples.ranks, SUPPORT), rule.totals(examples.ranks, CLEAR)
    cuts, needed = rule.cuts[CLEAR], rule.needed[CLEAR]
    for boundary in range(examples.boundaries):
        side = examples.categories - boundary
        at_stake = supported[boundary] & ((side == 0) | (side == 1))
        ranks, above, totals = examples.ranks[at_stake], side[at_stake] == 1, clearance[boundary, at_stake]
        for criterion, weight in enumerate(rule.weights[CLEAR]):
            lowest = cuts[boundary - 1, criterion] if boundary else 0
            freed = (lowest <= ranks[:, criterion]) & (ranks[:, criterion] < cuts[boundary, criterion])
            eased = totals + weight * freed
            if np.sum((eased >= needed) != above) <= np.sum((totals >= needed) != above):
                cuts[boundary, criterion], totals = lowest, eased
    return rule


def with_rounder_weights(examples: Examples, rule: Rule, least_share: float) -> Rule:
    """Round the weights to a few points each, if that moves no example."""
    rule = rule.copy()
    _round_weights(examples.ranks, rule, SUPPORT, least_share)
    if rule.needed[CLEAR] < rule.weights[CLEAR].sum():  # A binary veto has no weights to speak of.
        _round_weights(examples.ranks, rule, CLEAR, 0.0)
    return rule


def _round_weights(ranks: Ints, rule: Rule, layer: int, least_share: float) -> None:
    trials = np.rint(np.outer(rule.weights[layer] / rule.weights[layer].max(), ROUND_WEIGHTS))
    weakest_win, strongest_loss = trials.sum(axis=0), np.zeros(len(ROUND_WEIGHTS))
    for cuts, deciding in zip(rule.cuts[layer], rule.passes(ranks, 1 - layer), strict=True):
        members = ranks[deciding] >= cuts
        totals, wins = members @ trials, members @ rule.weights[layer] >= rule.needed[layer]
        weakest_win = np.vstack([weakest_win, totals[wins]]).min(axis=0)
        strongest_loss = np.vstack([strongest_loss, totals[~wins]]).max(axis=0)
    fitting = np.flatnonzero(
        (strongest_loss < weakest_win) & (weakest_win >= least_share * trials.sum(axis=0))
    )
    if len(fitting):
        rule.weights[layer], rule.needed[layer] = trials[:, fitting[0]], weakest_win[fitting[0]]


def simplified(model: Model, least_share: float = 0.0) -> Model:
    """Restate a model with the smallest whole weights. It sorts every possible alternative as before."""
    weights, majority = model.weights, model.majority
    if not least_share:
        weights, majority = _without_constants(model)
    weights, majority = smallest_weights(weights, majority, least_share)
    objecting = model.veto_weights * np.isfinite(model.veto_profiles).any(axis=0)
    veto_weights, threshold = np.zeros_like(weights), 1
    if model.veto != "none":
        veto_weights, threshold = smallest_weights(objecting, model.veto_threshold)
    return replace(
        model,
        profiles=np.where(weights > 0, model.profiles, np.inf),
        weights=weights,
        majority=majority,
        veto_profiles=np.where(veto_weights > 0, model.veto_profiles, -np.inf),
        veto_weights=veto_weights,
        veto_threshold=threshold,
    )


def _without_constants(model: Model) -> tuple[Ints, int]:
    """Take out the criteria that always or never support, if a majority is left to decide."""
    always, never = (model.profiles == -np.inf).all(axis=0), (model.profiles == np.inf).all(axis=0)
    weights = np.where(always | never, 0, model.weights)
    majority = model.majority - int(model.weights @ always)
    return (weights, majority) if 1 <= majority <= weights.sum() else (model.weights, model.majority)
