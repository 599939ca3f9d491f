"""Invented cohorts for the assignment benchmarks."""

import numpy as np

from assignment.cohort import Cohort, Supervisor
from decisionsite.core.arrays import Ints


def zipf_cohort(students: int, ranks: int, spare: float = 0.0, seed: int = 0) -> tuple[Ints, Ints]:
    """Give choices and capacities: ten students a supervisor, Zipf popularity and uneven places."""
    rng = np.random.default_rng(seed)
    count = students // 10
    popularity = rng.permutation(1 / np.arange(1, count + 1))
    popularity /= popularity.sum()
    choices = np.empty((students, ranks), dtype=np.int64)
    for rank in range(ranks):
        rows = np.arange(students)
        while len(rows):
            choices[rows, rank] = rng.choice(count, len(rows), p=popularity)
            rows = rows[(choices[rows, :rank] == choices[rows, rank, None]).any(axis=1)]
    places = round(students * (1 + spare))
    return choices, 1 + rng.multinomial(places - count, rng.dirichlet(np.full(count, 4.0)))


def as_cohort(choices: Ints, capacities: Ints) -> Cohort:
    students = [f"Student {number}" for number in range(len(choices))]
    return Cohort(
        students=students,
        names=students,
        choices=choices.tolist(),
        ranks=[list(range(1, choices.shape[1] + 1))] * len(choices),
        supervisors=[
            Supervisor(name=f"Supervisor {number}", capacity=places)
            for number, places in enumerate(capacities.tolist())
        ],
    )
