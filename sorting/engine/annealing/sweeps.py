"""Sweep over all cuts and weights at each temperature, keeping the best rule."""

import numpy as np

from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import loose_kernel
from sorting.engine.annealing.cuts import move_cuts
from sorting.engine.annealing.points import group_rows, move_weights
from sorting.engine.annealing.schedule import Schedule
from sorting.engine.ranks import CLEAR, SUPPORT, Rule
from sorting.engine.rows import Rows


@loose_kernel
def anneal(rows: Rows, rule: Rule, schedule: Schedule, rng: np.random.Generator) -> tuple[Rule, Floats]:
    """Move a rule in place. Give the best one met, and the errors at the start and after each sweep."""
    coalitions = _coalitions(rows, rule)
    totals = _totals(coalitions, rule.weights)
    best = Rule(rule.cuts.copy(), rule.weights.copy(), rule.needed.copy())
    sweeps = len(schedule.temperatures)
    errors = np.zeros(sweeps + 1)
    errors[0] = fewest = _errors(rows, rule, totals)
    stakes = rows.counts.copy()
    for sweep in range(sweeps):
        losses = schedule.losses[sweep * len(schedule.losses) // sweeps]
        temperature = schedule.temperatures[sweep]
        for layer in range(schedule.layers):
            # A layer decides only the rows that the other one lets through.
            for row in range(len(stakes)):
                stakes[row] = rows.counts[row] * (totals[1 - layer, row] >= rule.needed[1 - layer])
            move_cuts(rows, rule, layer, stakes, coalitions[layer], totals[layer], losses, temperature, rng)
            if layer < schedule.weighted_layers:
                groups = group_rows(coalitions[layer], totals[layer], rows.above, stakes)
                move_weights(groups, rule, layer, schedule, losses, temperature, rng)
                for row in range(len(stakes)):
                    totals[layer, row] = groups.totals[groups.of_row[row]]
        errors[sweep + 1] = _errors(rows, rule, totals)
        if errors[sweep + 1] <= fewest:
            fewest = errors[sweep + 1]
            best = Rule(rule.cuts.copy(), rule.weights.copy(), rule.needed.copy())
    return best, errors


@loose_kernel
def _coalitions(rows: Rows, rule: Rule) -> Ints:
    """Give, for each layer and row, a bit for each criterion that reaches its cut."""
    coalitions = np.zeros((2, len(rows.counts)), np.int64)
    for layer in range(2):
        for criterion in range(len(rows.levels)):
            for boundary in range(len(rows.starts) - 1):
                for at in range(rows.starts[boundary], rows.starts[boundary + 1]):
                    if rows.ranks[criterion, at] >= rule.cuts[layer, boundary, criterion]:
                        coalitions[layer, rows.order[criterion, at]] |= 1 << criterion
    return coalitions


@loose_kernel
def _totals(coalitions: Ints, weights: Ints) -> Ints:
    totals = np.zeros(coalitions.shape, np.int64)
    for layer in range(2):
        for criterion in range(weights.shape[1]):
            for row in range(coalitions.shape[1]):
                totals[layer, row] += weights[layer, criterion] * (coalitions[layer, row] >> criterion & 1)
    return totals


@loose_kernel
def _errors(rows: Rows, rule: Rule, totals: Ints) -> float:
    errors = rows.unavoidable
    for row in range(len(rows.counts)):
        passes = (totals[SUPPORT, row] >= rule.needed[SUPPORT]) & (totals[CLEAR, row] >= rule.needed[CLEAR])
        errors += rows.counts[row] * (passes != rows.above[row])
    return errors
