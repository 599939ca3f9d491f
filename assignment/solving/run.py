"""One run: solve, compare the solvers, and work out the answers that go with the result."""

from dataclasses import replace

from assignment.cohort import Cohort
from assignment.engine import exact
from assignment.engine.goals import goals, queue
from assignment.engine.network import Blueprint, Network, design, draw
from assignment.engine.problem import UNLISTED, WAITING, Problem
from assignment.engine.residual import residual_of
from assignment.engine.solution import ConflictError, Solution
from assignment.options import SOLVERS, AssignOptions, Solver
from assignment.result import Alternative, Attempt, ExtraPlace, Gap, Result, TradeOff
from assignment.solving import alternatives, what_if
from assignment.solving.bottlenecks import breaches
from assignment.solving.chances import chances
from assignment.solving.comparison import Tried, try_annealing, try_in_order
from assignment.solving.effort import MOST_COSTS, MOST_EXPLAINED, goal_count, size_of
from assignment.solving.refusals import conflicts
from assignment.solving.tally import tally
from assignment.solving.translate import to_array, to_list, to_problem
from decisionsite.core.errors import InputError
from decisionsite.core.progress import Progress, stage, unwatched


def run(cohort: Cohort, options: AssignOptions, seed: int, progress: Progress = unwatched) -> Result:
    """Assign the cohort's students, or raise ``InputError`` with the rules that stand in the way."""
    progress(0.1, "Finding the best assignment")
    blueprint = design(to_problem(cohort, options))
    network = draw(blueprint, seed)
    best = _solve(cohort, options, blueprint.problem, network)
    waits = best.placed == WAITING
    tried: dict[Solver, Tried] = {
        "in-order": try_in_order(blueprint, network, waits, options),
        "annealing": try_annealing(blueprint, waits, options, seed, stage(progress, 0.3, 0.6, "Annealing")),
        "exact": Tried(best.placed),
    }
    result = _record(cohort, options, seed, blueprint.problem, network, tried)
    if unproven := best.unproven:
        return result.model_copy(
            update={"gap": Gap(goal=unproven.goal, found=unproven.found, bound=unproven.bound)}
        )
    progress(0.6, "Working out the reasons")
    trade_offs, extra_places = _what_if(blueprint, network, best, options, seed)
    if options.solver != "exact":
        return result.model_copy(update={"extra_places": extra_places})
    answers = {
        "proof": "certificate" if blueprint.problem.is_flow else "search",
        "trade_offs": trade_offs,
        "extra_places": extra_places,
        "alternatives": _alternatives(cohort, blueprint, network),
        "chances": chances(cohort, blueprint, options, seed, stage(progress, 0.7, 1, "Trying other draws")),
    }
    return result.model_copy(update=answers)


def _record(
    cohort: Cohort,
    options: AssignOptions,
    seed: int,
    problem: Problem,
    network: Network,
    tried: dict[Solver, Tried],
) -> Result:
    """Record the chosen solver's assignment beside the others, as yet without a proof or answers."""
    placed = tried[options.solver].placed
    if placed is None:
        raise InputError(f"{tried[options.solver].reason} Choose the method “{SOLVERS['exact']}”.")
    previous = None if cohort.previous is None else to_array(cohort.previous)
    tallies = {
        name: tally(problem, one.placed, previous) for name, one in tried.items() if one.placed is not None
    }
    line = queue(problem, network)
    return Result(
        cohort=cohort,
        options=options,
        seed=seed,
        rank_distances=problem.distances[1:-1].tolist(),
        unlisted_distance=int(problem.distances[UNLISTED]),
        placed=to_list(placed),
        ranks=[rank if rank > UNLISTED else None for rank in problem.ranks_of(placed).tolist()],
        waiting=line[placed[line] == WAITING].tolist(),
        tally=tallies[options.solver],
        proof="none",
        comparison=[
            Attempt(solver=name, tally=tallies.get(name), reason=one.reason) for name, one in tried.items()
        ],
        curve=tried["annealing"].curve,
    )


def _solve(cohort: Cohort, options: AssignOptions, problem: Problem, network: Network) -> Solution:
    try:
        try:
            return exact.solve(problem, network, goals(problem, network), options.time_limit)
        except ConflictError:
            found = conflicts(cohort, options, problem) or breaches(
                cohort, problem, network, options.time_limit
            )
            raise InputError(*found) from None
    except TimeoutError:
        raise InputError(
            f"No assignment that keeps every rule was found within the time limit of {options.time_limit:g} "
            "seconds. Raise the limit, or ease the minimums and workloads."
        ) from None


def _has_residual(blueprint: Blueprint) -> bool:
    return blueprint.problem.is_flow and size_of(blueprint) * goal_count(blueprint) <= MOST_COSTS


def _what_if(
    blueprint: Blueprint, network: Network, best: Solution, options: AssignOptions, seed: int
) -> tuple[list[TradeOff], list[ExtraPlace] | None]:
    """Both analyses start from the assignment that gives up no distance."""
    plain, least = replace(blueprint.problem, evenness=0.0), best
    if options.evenness:
        try:
            least = exact.solve(plain, network, goals(plain, network), options.time_limit)
        except TimeoutError:
            return [], None
    trade_offs = what_if.trade_offs(blueprint, network, {0.0: least.placed, options.evenness: best.placed})
    if _has_residual(blueprint):
        return trade_offs, what_if.extra_places_by_cycles(blueprint, residual_of(plain, network))
    if plain.is_flow or least.unproven:
        return trade_offs, None
    plainly = replace(blueprint, problem=plain)
    return trade_offs, what_if.extra_places_by_solving(plainly, least.placed, seed, options.time_limit)


def _alternatives(cohort: Cohort, blueprint: Blueprint, network: Network) -> list[list[Alternative]] | None:
    problem = blueprint.problem
    if not _has_residual(blueprint) or problem.student_count > MOST_EXPLAINED:
        return None
    return alternatives.for_everyone(cohort, problem, residual_of(problem, network))
