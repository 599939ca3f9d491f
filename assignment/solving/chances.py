"""Each student's chance of each choice, from solving again under many other draws."""

from itertools import pairwise

import numpy as np

from assignment.cohort import Cohort
from assignment.engine import exact
from assignment.engine.draw import later_seed
from assignment.engine.goals import goals
from assignment.engine.network import Blueprint, draw
from assignment.engine.problem import UNLISTED, WAITING, Problem
from assignment.options import AssignOptions
from assignment.result import Chances
from assignment.solving.effort import affordable_solves
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.progress import Advance

USUAL_DRAWS = 100
FEWEST_DRAWS = 20
"""Fewer would say too little to be worth showing unasked."""


def chances(
    cohort: Cohort, blueprint: Blueprint, options: AssignOptions, seed: int, progress: Advance
) -> Chances | None:
    problem, draws = blueprint.problem, options.draws
    if draws is None:
        affordable = affordable_solves(blueprint)
        draws = min(affordable, USUAL_DRAWS) if affordable >= FEWEST_DRAWS else 0
    if not draws:
        return None
    choices = problem.choices
    granted, unlisted, waiting = np.zeros(len(choices.options)), *np.zeros((2, problem.student_count))
    for number in range(draws):
        network = draw(blueprint, later_seed(seed, number))
        try:
            placed, unproven = exact.solve(problem, network, goals(problem, network), options.time_limit)
        except TimeoutError:
            return None
        if unproven:
            return None
        granted += choices.options == placed[choices.students]
        unlisted += problem.ranks_of(placed) == UNLISTED
        waiting += placed == WAITING
        progress(number / draws)
    kinds = _kinds(cohort, problem)
    shares = _pooled(granted / draws, kinds[choices.students] * problem.option_count + choices.options)
    bounds = choices.students.searchsorted(np.arange(problem.student_count + 1)).tolist()
    return Chances(
        draws=draws,
        choices=[shares[first:last] for first, last in pairwise(bounds)],
        unlisted=_pooled(unlisted / draws, kinds),
        waiting=_pooled(waiting / draws, kinds),
    )


def _kinds(cohort: Cohort, problem: Problem) -> Ints:
    """Number the students alike whom nothing but the draw tells apart."""
    previous = np.full(problem.student_count, WAITING) if problem.previous is None else problem.previous
    lists = (frozenset(zip(*own, strict=True)) for own in zip(cohort.choices, cohort.ranks, strict=True))
    keys = zip(lists, problem.pool_of.tolist(), problem.may_wait.tolist(), previous.tolist(), strict=True)
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _pooled(shares: Floats, kinds: Ints) -> list[float]:
    """Average over students of one kind, whose true chances are equal."""
    groups = np.unique(kinds, return_inverse=True)[1]
    means: list[float] = (np.bincount(groups, shares) / np.bincount(groups))[groups].round(4).tolist()
    return means
