"""What more evenness would cost, and what an extra place would gain."""

from dataclasses import replace

import numpy as np

from assignment.engine import exact
from assignment.engine.cycles import extra_place_gains
from assignment.engine.goals import goals, loads_can_vary, score
from assignment.engine.network import Blueprint, Network, design, draw
from assignment.engine.problem import Problem
from assignment.engine.residual import Residual
from assignment.result import ExtraPlace, TradeOff
from assignment.solving.effort import affordable_solves
from assignment.solving.tally import tally
from decisionsite.core.arrays import Ints

EVENNESS_LEVELS = (2.0, 5.0, 10.0, 20.0, 50.0)
MOST_SOLVED_PLACES = 5
TRADE_COST = 10
"""A trade between distance and evenness takes about this many plain solves."""


def trade_offs(blueprint: Blueprint, network: Network, known: dict[float, Ints]) -> list[TradeOff]:
    """Compare the assignments at some levels of evenness, beginning with those already ``known``."""
    problem, plans = blueprint.problem, dict(known)
    cheap = problem.is_flow and affordable_solves(blueprint) >= TRADE_COST * len(EVENNESS_LEVELS)
    if cheap and problem.objective == "distance" and loads_can_vary(problem):
        for level in set(EVENNESS_LEVELS) - set(known):
            plans[level] = exact.solve_flow(network, goals(replace(problem, evenness=level), network))
    trades: list[TradeOff] = []
    for level, placed in sorted(plans.items()):
        figures = tally(problem, placed)
        if level in known or figures.unevenness != trades[-1].unevenness:
            trades.append(
                TradeOff(
                    evenness=level,
                    total_distance=figures.total_distance,
                    first_choices=sum(figures.by_rank[:1]),
                    unevenness=figures.unevenness,
                )
            )
    return trades if len(trades) > 1 else []


def extra_places_by_cycles(blueprint: Blueprint, residual: Residual) -> list[ExtraPlace]:
    gains = extra_place_gains(residual, blueprint.nodes.supervisors)
    places = []
    for supervisor, changes, added in zip(*(column.tolist() for column in gains), strict=True):
        change = dict(zip(residual.goals, changes, strict=False))
        fewer = {"fewer_waiting": -change.get("waiting", 0), "fewer_moved": -change.get("moves", 0)}
        places.append(ExtraPlace(supervisor=supervisor, distance_saved=-added, **fewer))
    return places


def extra_places_by_solving(
    blueprint: Blueprint, placed: Ints, seed: int, seconds: float
) -> list[ExtraPlace] | None:
    """Find the supervisor whose extra place helps most, then the best of the others, and so on."""
    from assignment.engine.program import solve_with_one_extra_place

    if not affordable_solves(blueprint):
        return None
    problem, supervisors = blueprint.problem, blueprint.problem.supervisors
    raised, gains = np.ones(len(supervisors.capacities), dtype=np.bool_), list[ExtraPlace]()
    while len(gains) < MOST_SOLVED_PLACES:
        roomier = replace(
            problem, supervisors=replace(supervisors, capacities=supervisors.capacities + raised)
        )
        network = draw(design(roomier), seed)
        aims = [goal for goal in goals(roomier, network) if goal.name != "evenness"]
        try:
            better, unproven = solve_with_one_extra_place(roomier, network, aims, seconds, raised)
        except TimeoutError:
            return gains or None
        if unproven:
            return gains or None
        if all(score(roomier, network, aim, better) == score(roomier, network, aim, placed) for aim in aims):
            break
        supervisor = int((problem.loads(better) - supervisors.capacities).argmax())
        gains.append(_gain(problem, supervisor, placed, better))
        raised[supervisor] = False
    return gains


def _gain(problem: Problem, supervisor: int, placed: Ints, better: Ints) -> ExtraPlace:
    before, after = (tally(problem, plan, problem.previous) for plan in (placed, better))
    return ExtraPlace(
        supervisor=supervisor,
        distance_saved=before.total_distance - after.total_distance,
        fewer_waiting=before.waiting - after.waiting,
        fewer_moved=before.moved - after.moved,
    )
