"""Why each student did not get a better choice: for all at once by cycles, or for one by solving again."""

import time
from itertools import chain

import numpy as np

from assignment.cohort import Cohort
from assignment.engine import exact
from assignment.engine.cycles import Cycles, cheapest_cycles, wished_edges
from assignment.engine.goals import fewest_moves, goals, score
from assignment.engine.network import Network, design, draw
from assignment.engine.problem import WAITING, Problem
from assignment.engine.residual import NOBODY, Residual
from assignment.engine.solution import ConflictError
from assignment.explain import better_choices, obstacle
from assignment.result import Alternative, Cause, Move, Result
from assignment.solving.effort import MOST_COSTS, MOST_STEPS
from assignment.solving.translate import rules_by_student, to_array, to_list, to_problem
from decisionsite.core.arrays import Bools, Ints

SECONDS_FOR_FIRST, SECONDS_FOR_ALL = 10.0, 4.0
"""Someone is waiting for a page, so the choices that these times do not settle are left open."""
NOTICEABLE = 1e-5
"""A goal's value may be off by less than this through rounding."""


def for_everyone(cohort: Cohort, problem: Problem, residual: Residual) -> list[list[Alternative]] | None:
    """Give None if the cohort is too large for this to be worth its time and space."""
    edges, wished = residual.edges, wished_edges(problem, residual)
    sources = len(np.unique(edges.heads[wished]))
    if sources * len(edges.heads) > MOST_STEPS or sources * residual.prices.size > MOST_COSTS:
        return None
    placed, rules = to_list(residual.placed), rules_by_student(cohort)
    cycles = _by_wish(problem, residual, cheapest_cycles(residual, wished), placed)
    everyone = []
    for student, option in enumerate(placed):
        alternatives = []
        for wish, rank in better_choices(cohort, student, option):
            if cycle := cycles.get((student, wish)):
                cause, added, moves = cycle
                alternatives.append(
                    Alternative(option=wish, rank=rank, cause=cause, added_distance=added, moves=moves)
                )
            else:
                cause = obstacle(cohort, student, wish, rules.get(student, [])) or "rules"
                alternatives.append(Alternative(option=wish, rank=rank, cause=cause))
        everyone.append(alternatives)
    return everyone


def _by_wish(
    problem: Problem, residual: Residual, cycles: Cycles, placed: list[int | None]
) -> dict[tuple[int, int], tuple[Cause, int, list[Move]]]:
    causes: list[Cause] = [*residual.goals, "draw"]
    found, known = {}, dict[tuple[int, int], Move]()
    for student, option, goal, added, movers, targets in zip(
        *(part.tolist() for part in cycles), strict=True
    ):
        steps = [step for step in zip(movers, targets, strict=True) if step[0] != NOBODY]
        for mover, target in steps:
            if (mover, target) not in known:
                known[mover, target] = _move(mover, placed[mover], target)
        found[student, option] = _blame(problem, causes[goal], added), added, [known[s] for s in steps[::-1]]
    return found


def by_solving(result: Result, student: int, wishes: list[tuple[int, int]]) -> list[Alternative]:
    """Find the best assignment that grants each wish, moving as few others as possible."""
    problem, placed = to_problem(result.cohort, result.options), to_array(result.placed)
    network = draw(design(problem, standing=[placed]), result.seed)
    began, alternatives = time.monotonic(), list[Alternative]()
    for option, rank in wishes:
        deadline = began + (SECONDS_FOR_ALL if alternatives else SECONDS_FOR_FIRST)
        open_arcs = (network.arcs.students != student) | (network.arcs.heads == option)
        try:
            # Evenness is slow to prove in an integer program, and matters only if nothing else suffers.
            cause, granted = _grant(problem, network, placed, open_arcs, deadline, even=problem.is_flow)
            if cause == "evenness" and not problem.is_flow:
                cause, granted = _grant(problem, network, placed, open_arcs, deadline, even=True)
        except (ConflictError, TimeoutError) as error:
            cause = "rules" if isinstance(error, ConflictError) else "time limit"
            alternatives.append(Alternative(option=option, rank=rank, cause=cause))
            continue
        added = problem.total_distance(granted) - result.tally.total_distance
        moves = _as_chain(student, placed, granted)
        cause = _blame(problem, cause, added)
        alternatives.append(
            Alternative(option=option, rank=rank, cause=cause, added_distance=added, moves=moves)
        )
    return alternatives


def _grant(
    problem: Problem, network: Network, placed: Ints, open_arcs: Bools, deadline: float, even: bool
) -> tuple[Cause, Ints]:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    aims = (goal for goal in goals(problem, network) if even or goal.name != "evenness")
    staying = fewest_moves(network, np.where(placed == WAITING, network.waiting, placed))
    granted, unproven = exact.solve(problem, network, chain(aims, [staying]), seconds, open_arcs)
    for number, goal in enumerate(goals(problem, network)):
        if unproven and number >= unproven.proven:
            raise TimeoutError
        if score(problem, network, goal, granted) > score(problem, network, goal, placed) + NOTICEABLE:
            return goal.name, granted
    return "draw", granted


def _blame(problem: Problem, cause: Cause, added: int) -> Cause:
    """Where the objective includes evenness, a loss that is not one of distance is one of evenness."""
    return "evenness" if cause == "objective" and problem.evenness and added <= 0 else cause


def _as_chain(student: int, placed: Ints, granted: Ints) -> list[Move]:
    """Order the others' moves so that each makes room for the one before, as far as they do."""
    movers = [mover for mover in np.flatnonzero(placed != granted).tolist() if mover != student]
    moves, taken = [], granted[student]
    while movers:
        mover = next((mover for mover in movers if placed[mover] == taken), movers[0])
        movers.remove(mover)
        taken = granted[mover]
        moves.append(_move(mover, None if placed[mover] == WAITING else int(placed[mover]), int(taken)))
    return moves


def _move(student: int, source: int | None, target: int) -> Move:
    return Move(student=student, source=source, target=None if target == WAITING else target)
