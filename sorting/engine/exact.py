"""The exact learner: the programme of Leroy, Mousseau and Pirlot, with one binary for each distinct score."""

import math
from itertools import pairwise
from typing import Any, TypeAlias

import highspy
import numpy as np
import pulp

from decisionsite.core.arrays import Ints
from sorting.engine.model import Veto
from sorting.engine.ranks import CLEAR, SUPPORT, Examples, Fit, Rule
from sorting.engine.rows import rows_of
from sorting.engine.weights import MARGIN, whole_weights

Term: TypeAlias = Any
"""A variable, an expression or a constant."""


def search(examples: Examples, veto: Veto, known: Rule, least_share: float, seconds: float) -> Fit:
    """Find the rule with the fewest errors, or prove that none beats the known one, as far as time allows."""
    to_beat = examples.errors(known)
    programme = _Programme(examples, veto, least_share)
    best, fewest = known, to_beat
    if to_beat > programme.unavoidable:
        found, bound = programme.solve(to_beat - 1, seconds)
        best = min(known, found or known, key=examples.errors)
        fewest = min(bound, examples.errors(best))
    return Fit(best, 1 - np.array([to_beat, examples.errors(best)]) / len(examples), fewest)


class _Layer:
    """The variables of one weighted majority."""

    def __init__(
        self, problem: Any, name: str, examples: Examples, least_share: float, unanimous: bool
    ) -> None:
        self.problem, self.name, self.unanimous, self.least_share = problem, name, unanimous, least_share
        criteria = len(examples.levels)
        self.reaches = [
            [
                [
                    problem.add_variable(f"{name}_{boundary}_{at}_{rank}", cat="Binary")
                    for rank in range(levels)
                ]
                for at, levels in enumerate(examples.levels)
            ]
            for boundary in range(examples.boundaries)
        ]
        """By boundary, criterion and rank: whether that rank reaches the cut."""
        for boundary in self.reaches:
            for ranks in boundary:
                for lower, higher in pairwise([*ranks, 1]):
                    problem += lower <= higher
        for easier, harder in pairwise(self.reaches):
            _imply(problem, harder, easier)
        self.weights: list[Term] = [1 / criteria] * criteria
        self.needed: Term = 1
        if not unanimous:
            self.weights = [problem.add_variable(f"{name}_weight_{at}", 0, 1) for at in range(criteria)]
            self.needed = problem.add_variable(f"{name}_needed", max(least_share, MARGIN), 1)
            problem += pulp.lpSum(self.weights) == 1
        self._votes: dict[tuple[int, int, int], Term] = {}

    def spare(self, boundary: int, ranks: Ints) -> Term:
        """Give the weight that a row gathers beyond what is needed."""
        return (
            pulp.lpSum(self._vote(boundary, at, rank) for at, rank in enumerate(ranks.tolist())) - self.needed
        )

    def _vote(self, boundary: int, criterion: int, rank: int) -> Term:
        reaches, weight = self.reaches[boundary][criterion][rank], self.weights[criterion]
        if self.unanimous:
            return weight * reaches
        key = boundary, criterion, rank
        if key not in self._votes:
            vote = self._votes[key] = self.problem.add_variable(f"{self.name}_vote_{len(self._votes)}", 0, 1)
            for limit in (vote <= weight, vote <= reaches, vote >= weight + reaches - 1):
                self.problem += limit
        return self._votes[key]

    def read_into(self, rule: Rule, layer: int) -> None:
        rule.cuts[layer] = [
            [sum(reaches.value() < 0.5 for reaches in ranks) for ranks in boundary]
            for boundary in self.reaches
        ]
        if not self.unanimous:
            shares = [weight.value() for weight in self.weights]
            rule.weights[layer], rule.needed[layer] = whole_weights(
                shares, self.needed.value(), self.least_share
            )


def _imply(problem: Any, causes: list[list[Term]], effects: list[list[Term]]) -> None:
    for ranks in zip(causes, effects, strict=True):
        for cause, effect in zip(*ranks, strict=True):
            problem += cause <= effect


class _Programme:
    def __init__(self, examples: Examples, veto: Veto, least_share: float) -> None:
        self.examples = examples
        self.problem = problem = pulp.LpProblem("sorting", pulp.LpMinimize)
        self.layers = [_Layer(problem, "support", examples, least_share, unanimous=False)]
        if veto != "none":
            self.layers.append(_Layer(problem, "clear", examples, 0.0, unanimous=veto == "binary"))
            for supports, clears in zip(
                self.layers[SUPPORT].reaches, self.layers[CLEAR].reaches, strict=True
            ):
                _imply(problem, supports, clears)
        rows = rows_of(examples)
        ranks = np.empty_like(rows.ranks)
        np.put_along_axis(ranks, rows.order, rows.ranks, axis=1)
        boundaries = np.repeat(np.arange(examples.boundaries), np.diff(rows.starts)).tolist()
        self.errors = pulp.lpSum(
            int(rows.counts[row]) * self._wrong(row, boundary, ranks[:, row], bool(rows.above[row]))
            for row, boundary in enumerate(boundaries)
        )
        self.unavoidable = int(rows.unavoidable)

    def _wrong(self, row: int, boundary: int, ranks: Ints, should_pass: bool) -> Term:
        wrong = self.problem.add_variable(f"wrong_{row}", cat="Binary")
        spares = [layer.spare(boundary, ranks) for layer in self.layers]
        if should_pass:
            for spare in spares:
                self.problem += spare >= -wrong
            return wrong
        vetoed = self.problem.add_variable(f"vetoed_{row}", cat="Binary") if len(spares) > 1 else 0
        for spare, excused in zip(spares, (vetoed, 1 - vetoed), strict=False):
            self.problem += spare <= -MARGIN + (1 + MARGIN) * (wrong + excused)
        return wrong

    def solve(self, most_errors: int, seconds: float) -> tuple[Rule | None, int]:
        """Give the best rule found with at most so many errors, and how many every rule makes at least."""
        self.problem += self.errors <= most_errors - self.unavoidable
        self.problem.setObjective(self.errors)
        self.problem.solve(pulp.HiGHS(msg=False, timeLimit=seconds, gapRel=0))
        solver = self.problem.solverModel
        if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            return None, most_errors + 1
        bound = self.unavoidable + math.ceil(max(0, solver.getInfo().mip_dual_bound) - 1e-6)
        if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return None, bound
        criteria = len(self.examples.levels)
        rule = Rule.plain(np.zeros((self.examples.boundaries, criteria), int), np.ones(criteria, int), 1)
        for number, layer in enumerate(self.layers):
            layer.read_into(rule, number)
        return rule, bound
