"""Time the explanations for all of 2,000 students, in solves of the same cohort."""

from assignment.cohort import Cohort
from assignment.engine.cycles import cheapest_cycles, wished_edges
from assignment.engine.exact import solve_flow
from assignment.engine.goals import goals
from assignment.engine.network import design, draw
from assignment.engine.problem import Problem
from assignment.engine.residual import Residual, residual_of
from assignment.options import AssignOptions
from assignment.solving.alternatives import for_everyone
from assignment.solving.translate import to_list, to_problem
from benchmarks.assignment_cohorts import as_cohort, zipf_cohort
from benchmarks.timing import cpu_seconds, print_table

CASES = [
    (2, 0.0, "distance"),
    (5, 0.0, "distance"),
    (5, 0.2, "distance"),
    (10, 0.0, "distance"),
    (5, 0.2, "greedy"),
]


def solve(problem: Problem) -> list[int | None]:
    network = draw(design(problem), 0)
    return to_list(solve_flow(network, goals(problem, network)))


def solved(problem: Problem) -> Residual:
    return residual_of(problem, draw(design(problem), 0))


def explain_in_arrays(problem: Problem) -> object:
    residual = solved(problem)
    return cheapest_cycles(residual, wished_edges(problem, residual))


def explain_in_records(cohort: Cohort, options: AssignOptions) -> None:
    problem = to_problem(cohort, options)
    assert for_everyone(cohort, problem, solved(problem)) is not None


def measure(ranks: int, spare: float, objective: str) -> list[object]:
    """Each time of explaining includes a solve. Records are what a run stores, starting from the cohort."""
    cohort, options = (
        as_cohort(*zipf_cohort(2000, ranks, spare, seed=100)),
        AssignOptions(objective=objective),
    )
    problem = to_problem(cohort, options)
    pairs = [
        (lambda: explain_in_arrays(problem), lambda: solve(problem)),
        (lambda: explain_in_records(cohort, options), lambda: solve(to_problem(cohort, options))),
    ]
    times = [(cpu_seconds(explaining, 15), cpu_seconds(solving, 15)) for explaining, solving in pairs]
    return [ranks, f"{spare:.0%}", objective, *(f"{a * 1000:.1f} ms = {a / b:.1f} solves" for a, b in times)]


if __name__ == "__main__":
    print_table(
        ["Choices", "Spare places", "Objective", "In arrays", "As records"], (measure(*c) for c in CASES)
    )
