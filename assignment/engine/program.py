"""The network as an integer program, with the rules that a flow cannot hold."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, Literal, NamedTuple, TypeAlias

import highspy
import numpy as np
import pulp

from assignment.engine.deal import deal
from assignment.engine.goals import Goal, score
from assignment.engine.network import Network
from assignment.engine.problem import TOLERANCE, Problem
from assignment.engine.solution import ConflictError, Solution, Unproven
from decisionsite.core.arrays import Bools, Floats, Ints

Expression: TypeAlias = Any
RuleKind: TypeAlias = Literal["capacity", "minimum", "minimum if open", "project minimum if open"]

MOST_LOADS = 500
"""A supervisor's squared load is exact at this many loads, and interpolated beyond."""
MARGIN = 1e-5
"""Room for HiGHS' rounding, when a fractional goal is held at its best."""
STATUS = highspy.HighsModelStatus


class Breach(NamedTuple):
    kind: RuleKind
    subject: int
    """The supervisor or project."""
    amount: float


def solve_program(
    problem: Problem, network: Network, goals: Iterable[Goal], seconds: float, open_arcs: Bools | None
) -> Solution:
    """Meet each goal in turn, holding those before it at their best."""
    return _pursue(_Program(problem, network, seconds, open_arcs), goals)


def solve_with_one_extra_place(
    problem: Problem, network: Network, goals: Iterable[Goal], seconds: float, raised: Bools
) -> Solution:
    """Solve a problem in which some capacities were raised by one, letting only one of them use it."""
    program, extras = _Program(problem, network, seconds, None), []
    for supervisor in list(program.shares_of):
        if raised[supervisor]:
            extras.append(program.variable(1))
            usual = float(problem.supervisors.capacities[supervisor]) - 1
            program.require(program.load(supervisor) <= usual + extras[-1])
    if extras:
        program.require(pulp.lpSum(extras) <= 1)
    return _pursue(program, goals)


def _pursue(program: "_Program", goals: Iterable[Goal]) -> Solution:
    problem, network = program.problem, program.network
    for _, _, excess in program.side_rules():
        program.require(excess <= 0)
    placed = None
    for proven, goal in enumerate(goals):
        cost = program.cost_of(goal)
        # Long lists make many goals, and most of them are already at zero.
        if placed is None or goal.evenness or score(problem, network, goal, placed):
            found, bound = program.minimise(cost)
            placed = program.placed() if found else placed
            if placed is None:
                raise TimeoutError
            if bound is not None:
                return Solution(
                    placed, Unproven(proven, goal.name, score(problem, network, goal, placed), bound)
                )
        if len(cost):
            program.require(cost <= score(problem, network, goal, placed) + (MARGIN if goal.evenness else 0))
    assert placed is not None
    return Solution(placed)


def least_breaches(problem: Problem, network: Network, seconds: float) -> tuple[Ints, list[Breach]]:
    """Find an assignment that bends the side rules as little as possible, and where it bends them."""
    program = _Program(problem, network, seconds, None)
    bends = []
    for kind, subject, excess in program.side_rules():
        bends.append((kind, subject, bend := program.variable(None, whole=False)))
        program.require(excess <= bend)
    if not program.minimise(pulp.lpSum(bend for _, _, bend in bends))[0]:
        raise TimeoutError
    breaches = [Breach(kind, subject, round(bend.varValue, 5)) for kind, subject, bend in bends]
    return program.placed(), [breach for breach in breaches if breach.amount > 0]


class _WarmHiGHS(pulp.HiGHS):  # type: ignore[misc]
    """Starts from the last goal's solution, which PuLP 3 cannot ask for."""

    def callSolver(self, lp: Any, **others: Any) -> None:  # noqa: N802
        known = {column: v.varValue for column, v in enumerate(lp.variables()) if v.varValue is not None}
        if known:
            lp.solverModel.setSolution(len(known), list(known), list(known.values()))
        super().callSolver(lp, **others)


class _Program:
    """Variables and rows are made in drawn order, since HiGHS settles ties by position."""

    def __init__(self, problem: Problem, network: Network, seconds: float, open_arcs: Bools | None) -> None:
        self.problem, self.network = problem, network
        self.deadline = time.monotonic() + seconds
        self.model = pulp.LpProblem("assignment")
        self._variables = 0
        arcs, links = network.arcs, network.links
        usable = range(len(arcs.heads)) if open_arcs is None else np.flatnonzero(open_arcs).tolist()
        self.taken = {arc: self.variable(1) for arc in usable}
        self.highs = np.minimum(links.highs, problem.student_count).tolist()
        self.amounts = [
            self.variable(*bounds) for bounds in zip(self.highs, links.lows.tolist(), strict=True)
        ]
        self._conserve()
        self.exit_of = {int(tail): link for link, tail in enumerate(links.tails) if tail < network.waiting}
        self.shares_of: dict[int, list[tuple[int, float]]] = defaultdict(list)
        shares, turn_of = problem.shares, network.turns.argsort()
        for share in np.lexsort(
            (problem.supervisors.identities[shares.supervisors], turn_of[shares.options])
        ):
            link = self.exit_of[int(shares.options[share])]
            self.shares_of[int(shares.supervisors[share])].append((link, float(shares.workloads[share])))

    def variable(self, high: float | None, low: float = 0, whole: bool = True) -> Expression:
        self._variables += 1
        kind = pulp.LpInteger if whole else pulp.LpContinuous
        return self.model.add_variable(f"x{self._variables:09}", low, high, kind)

    def require(self, constraint: Expression) -> None:
        self.model += constraint

    def _conserve(self) -> None:
        arcs, links = self.network.arcs, self.network.links
        choices, arriving, leaving = defaultdict(list), defaultdict(list), defaultdict(list)
        for arc, taken in self.taken.items():
            choices[arcs.students[arc]].append(taken)
            arriving[arcs.heads[arc]].append(taken)
        for tail, head, amount in zip(links.tails, links.heads, self.amounts, strict=True):
            leaving[tail].append(amount)
            arriving[head].append(amount)
        if len(choices) < self.problem.student_count:
            raise ConflictError
        for taken in choices.values():
            self.require(pulp.lpSum(taken) == 1)
        for node in self.network.turns:
            if node != self.network.sink:
                self.require(pulp.lpSum(arriving[node]) == pulp.lpSum(leaving[node]))

    def side_rules(self) -> Iterator[tuple[RuleKind, int, Expression]]:
        """Yield each rule with the amount by which it is broken, which must not be positive."""
        supervisors, projects = self.problem.supervisors, self.problem.projects
        for supervisor in map(int, supervisors.identities.argsort()):
            links = [link for link, _ in self.shares_of[supervisor]]
            if self.problem.has_workloads and links:
                capacity = float(supervisors.capacities[supervisor])
                yield "capacity", supervisor, self.load(supervisor) - capacity
            if self.problem.has_workloads and (minimum := int(supervisors.minimums[supervisor])):
                yield "minimum", supervisor, minimum - self._size(links)
            if (least := int(supervisors.minimums_if_open[supervisor])) > 1:
                yield "minimum if open", supervisor, self._short_if_open(links, least)
        for option, link in self.exit_of.items():
            if (least := int(projects.minimums_if_open[option])) > 1:
                yield "project minimum if open", option, self._short_if_open([link], least)

    def _size(self, links: list[int]) -> Expression:
        return pulp.lpSum(self.amounts[link] for link in links)

    def load(self, supervisor: int) -> Expression:
        return pulp.lpSum(workload * self.amounts[link] for link, workload in self.shares_of[supervisor])

    def _short_if_open(self, links: list[int], least: int) -> Expression:
        is_open = self.variable(1)
        most = min(sum(self.highs[link] for link in links), self.problem.student_count)
        self.require(self._size(links) <= most * is_open)
        return least * is_open - self._size(links)

    def cost_of(self, goal: Goal) -> Expression:
        costs = (goal.costs / goal.unit).tolist()
        terms = [costs[arc] * taken for arc, taken in self.taken.items() if costs[arc]]
        if goal.evenness:
            weights = (goal.evenness / goal.unit / self.problem.supervisors.yardsticks).tolist()
            terms += [weights[s] * self._squared_load(s) for s in list(self.shares_of) if self.shares_of[s]]
        return pulp.lpSum(terms)

    def _squared_load(self, supervisor: int) -> Expression:
        """Bound a variable from below by the chords between the loads that can occur."""
        square, load = self.variable(None, whole=False), self.load(supervisor)
        loads = self._possible_loads(supervisor).tolist()
        for low, high in pairwise(loads):
            self.require(square >= (low + high) * load - low * high)
        return square

    def _possible_loads(self, supervisor: int) -> Floats:
        capacity, loads = self.problem.supervisors.capacities[supervisor] + TOLERANCE, np.zeros(1)
        for link, workload in self.shares_of[supervisor]:
            sums = np.add.outer(loads, workload * np.arange(self.highs[link] + 1)).round(9)
            loads = np.unique(sums[sums <= capacity])
            loads = loads[:: len(loads) // MOST_LOADS + 1]
        return loads

    def minimise(self, cost: Expression) -> tuple[bool, float | None]:
        """Tell whether a solution was found by the deadline and, unless it is proven best, a bound."""
        seconds = self.deadline - time.monotonic()
        if seconds <= 0:
            return False, 0.0
        self.model.setObjective(cost)
        self.model.solve(_WarmHiGHS(msg=False, gapRel=0, timeLimit=seconds))
        status, info = self.model.solverModel.getModelStatus(), self.model.solverModel.getInfo()
        if status in (STATUS.kInfeasible, STATUS.kUnboundedOrInfeasible):
            raise ConflictError
        found = info.primal_solution_status == highspy.kSolutionStatusFeasible
        return found, None if status == STATUS.kOptimal else max(info.mip_dual_bound, 0.0)

    def placed(self) -> Ints:
        seats = np.array([arc for arc, taken in self.taken.items() if taken.varValue > 0.5], dtype=np.uint32)
        amounts = np.array([round(amount.varValue) for amount in self.amounts], dtype=np.int64)
        return deal(self.network, seats, amounts)
