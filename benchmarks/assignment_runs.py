"""Measure whole runs with default options: time, peak memory, and how close the simpler solvers come."""

import multiprocessing
import resource
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from assignment.method import ASSIGN
from assignment.options import AssignOptions
from benchmarks.assignment_cohorts import as_cohort, zipf_cohort
from benchmarks.timing import cpu_seconds, print_table

CASES = [(200, 2, 30), (200, 5, 30), (2_000, 5, 3), (20_000, 5, 1), (200_000, 10, 1)]
"""Students, choices, and how many cohorts to average over."""


def measure(students: int, ranks: int, cohorts: int) -> list[object]:
    times, in_order, annealing = [], [], []
    for seed in range(100, 100 + cohorts):
        run = partial(ASSIGN.run, as_cohort(*zipf_cohort(students, ranks, seed=seed)), AssignOptions(), seed)
        times.append(cpu_seconds(run, 1))
        naive, annealed, best = (attempt.tally.total_distance for attempt in run().comparison)
        in_order.append(naive / best - 1)
        annealing.append(annealed / best - 1)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    excesses = (f"{statistics.mean(excess):.2%}" for excess in (annealing, in_order))
    return [f"{students:,}", ranks, f"{statistics.mean(times):.3f}", megabytes, *excesses]


if __name__ == "__main__":
    # Each case has a process of its own, so that its peak memory is its own too.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        print_table(
            ["Students", "Choices", "Run (s)", "Peak (MB)", "Annealing above best", "In order above best"],
            pool.map(measure, *zip(*CASES, strict=True)),
        )
