"""Time ``assignment.assign`` against OR-Tools' min-cost flow, model building included."""

from functools import partial

import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

from assignment import assign
from benchmarks.assignment_cohorts import zipf_cohort
from benchmarks.timing import cpu_seconds, print_table
from decisionsite.core.arrays import Ints

CASES = [
    (students, ranks, spare)
    for students in (2_000, 20_000)
    for ranks, spare in ((2, 0.0), (5, 0.0), (10, 0.0), (2, 0.2), (5, 0.2))
]


def with_ortools(choices: Ints, capacities: Ints) -> int:
    """Solve the same network, with one hub for unlisted places, and read off each student's arc."""
    (count, ranks), supervisors = choices.shape, np.arange(len(capacities))
    students, hub, sink = len(supervisors) + 2 + np.arange(count), len(supervisors), len(supervisors) + 1
    solver = SimpleMinCostFlow()
    add = solver.add_arcs_with_capacity_and_unit_cost
    costs = np.tile([*range(1, ranks + 1), ranks + 5], count)
    heads = np.column_stack([choices, np.full(count, hub)]).ravel()
    arcs = add(students.repeat(ranks + 1), heads, np.ones_like(costs), costs)
    add(np.full_like(supervisors, hub), supervisors, capacities, np.zeros_like(supervisors))
    add(supervisors, np.full_like(supervisors, sink), capacities, np.zeros_like(supervisors))
    solver.set_nodes_supplies(students, np.ones_like(students))
    solver.set_node_supply(sink, -count)
    assert solver.solve() == solver.OPTIMAL
    solver.flows(arcs)
    return int(solver.optimal_cost())


def measure(students: int, ranks: int, spare: float) -> list[object]:
    ours = theirs = 0.0
    seeds = range(100, 103)
    for seed in seeds:
        cohort = zipf_cohort(students, ranks, spare, seed)
        assert assign(*cohort).total_distance == with_ortools(*cohort)
        repeats = max(3, 40_000 // students)
        ours += cpu_seconds(partial(assign, *cohort, seed=seed), repeats) / len(seeds)
        theirs += cpu_seconds(partial(with_ortools, *cohort), repeats) / len(seeds)
    times = [f"{seconds * 1000:.2f}" for seconds in (ours, theirs)]
    return [f"{students:,}", ranks, f"{spare:.0%}", *times, f"{theirs / ours:.1f}"]


if __name__ == "__main__":
    print_table(
        ["Students", "Choices", "Spare places", "assign (ms)", "OR-Tools (ms)", "Times faster"],
        (measure(*case) for case in CASES),
    )
