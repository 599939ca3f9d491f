"""The two simpler solvers, which run beside the exact one."""

from dataclasses import dataclass, field

from assignment.engine.annealing import Annealed, Schedule, anneal, default_swaps
from assignment.engine.draw import later_seed
from assignment.engine.in_order import work_down
from assignment.engine.network import Blueprint, Network, draw
from assignment.engine.solution import ConflictError
from assignment.options import SOLVERS, AssignOptions
from assignment.result import CurvePoint
from assignment.solving.refusals import cannot_keep_previous
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.progress import Advance


@dataclass(frozen=True)
class Tried:
    """An assignment, or the reason why a solver has none."""

    placed: Ints | None = None
    reason: str = ""
    curve: list[CurvePoint] = field(default_factory=list)


def try_in_order(blueprint: Blueprint, network: Network, waits: Bools, options: AssignOptions) -> Tried:
    if blueprint.problem.previous is not None:
        return Tried(reason=cannot_keep_previous("in-order"))
    try:
        return Tried(work_down(blueprint.problem, network, waits, options.time_limit))
    except ConflictError:
        return Tried(
            reason=f"{SOLVERS['in-order']} cannot keep the rules here: once the choices have been served, "
            "the students who are left cannot meet the minimums, or may not take the places that are left."
        )
    except TimeoutError:
        return Tried(reason=f"{SOLVERS['in-order']} found no way to keep the rules within the time limit.")


def try_annealing(
    blueprint: Blueprint, waits: Bools, options: AssignOptions, seed: int, progress: Advance
) -> Tried:
    problem, starts = blueprint.problem, options.restarts + 1
    if problem.previous is not None:
        return Tried(reason=cannot_keep_previous("annealing"))
    swaps = options.swaps or default_swaps(problem)
    schedule = Schedule(swaps, options.start_temperature, options.end_temperature)

    def run(start: int) -> Annealed:
        network = draw(blueprint, later_seed(seed, start))
        return anneal(
            problem,
            network,
            waits,
            schedule,
            options.time_limit,
            lambda share: progress((start + share) / starts),
        )

    try:
        best = min(map(run, range(starts)), key=lambda annealed: annealed.total_distance)
    except TimeoutError:
        return Tried(
            reason=f"{SOLVERS['annealing']} found no start that keeps the rules within the time limit."
        )
    curve = [
        CurvePoint(swaps=done, temperature=heat, total_distance=total) for done, heat, total in best.curve
    ]
    return Tried(best.placed, curve=curve)
