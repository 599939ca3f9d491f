"""Small cohorts for the solver's tests: written by hand, or random with all rules mixed."""

import random
from functools import cache

from assignment.cohort import Cohort, Project, Rule, Supervisor
from assignment.method import ASSIGN
from assignment.options import AssignOptions
from decisionsite.core.pipeline import check


@cache
def example():
    return check(ASSIGN, ASSIGN.examples[0].sources(), {}).problem


def cohort_of(lists, capacities, **others):
    """Make a cohort from lists such as ``"AB"`` and a capacity, or a whole supervisor, for A, B and so on."""
    students = [f"s{number}" for number in range(len(lists))]
    return Cohort(
        students=students,
        names=students,
        choices=[[ord(letter) - ord("A") for letter in letters] for letters in lists],
        ranks=[list(range(1, len(letters) + 1)) for letters in lists],
        supervisors=[
            Supervisor(name=chr(ord("A") + number), **(one if isinstance(one, dict) else {"capacity": one}))
            for number, one in enumerate(capacities)
        ],
        **others,
    )


def rule(kind, student, letter, reason=""):
    return Rule(kind=kind, student=student, options=[ord(letter) - ord("A")], target=letter, reason=reason)


def quick(**options):
    """Options that spend no time on chances or annealing."""
    return AssignOptions(**{"draws": 0, "swaps": 200, **options})


def random_case(seed, flow=True, students=5):
    """Draw a cohort and options. Unless ``flow``, it has teams, workloads or co-supervision."""
    rng = random.Random(seed)
    supervisors = [_supervisor(rng, number, students, flow) for number in range(rng.choice([2, 3, 4, 4]))]
    projects = []
    if rng.random() < 0.5:
        projects = [_project(rng, number, len(supervisors), students, flow) for number in range(4)]
    count = len(projects or supervisors)
    choices = [rng.sample(range(count), rng.choice([0, 1, 2, 2, min(3, count)])) for _ in range(students)]
    cohort = Cohort(
        students=[f"{seed}-{number}" for number in range(students)],
        names=[f"Student {number}" for number in range(students)],
        choices=choices,
        ranks=[_ranks(rng, len(options)) for options in choices],
        supervisors=supervisors,
        projects=projects,
        programmes=["Maths", "Physics"],
        student_programmes=[rng.choice([None, 0, 1]) for _ in range(students)],
        rules=[_rule(rng, students, count) for _ in range(rng.choice([0, 1, 2]))],
        previous=[rng.choice([None, *range(count)]) for _ in choices] if rng.random() < 0.25 else None,
    )
    objective = rng.choice(["distance", "distance", "greedy", "generous"])
    return cohort, quick(
        objective=objective,
        evenness=rng.choice([0, 0, 3, 20]) if objective == "distance" else 0,
        waiting_list=rng.random() < 0.4,
        unlisted=rng.choice([None, None, 5, 10_000]),
        rank_step=rng.choice([1, 1, 2]),
    )


def shuffled(cohort, seed):
    """Reorder every table of a cohort, and the choices within each tie."""
    rng = random.Random(seed)
    students, staff, offers = (
        rng.sample(range(len(rows)), len(rows))
        for rows in (cohort.students, cohort.supervisors, cohort.projects)
    )
    option_at = (offers or staff).index
    lists = [
        sorted(zip(cohort.ranks[s], cohort.choices[s], strict=True), key=lambda c: (c[0], rng.random()))
        for s in students
    ]
    projects = [cohort.projects[number] for number in offers]
    previous = cohort.previous and [cohort.previous[student] for student in students]
    return Cohort(
        students=[cohort.students[student] for student in students],
        names=[cohort.names[student] for student in students],
        choices=[[option_at(option) for _, option in own] for own in lists],
        ranks=[[rank for rank, _ in own] for own in lists],
        supervisors=[cohort.supervisors[number] for number in staff],
        projects=[
            one.model_copy(
                update={
                    "supervisors": [staff.index(number) for number in one.supervisors[::-1]],
                    "workloads": one.workloads[::-1],
                }
            )
            for one in projects
        ],
        programmes=cohort.programmes,
        student_programmes=cohort.student_programmes and [cohort.student_programmes[s] for s in students],
        rules=[
            one.model_copy(
                update={"student": students.index(one.student), "options": list(map(option_at, one.options))}
            )
            for one in cohort.rules[::-1]
        ],
        previous=previous and [None if option is None else option_at(option) for option in previous],
    )


def _supervisor(rng, number, students, flow):
    capacity = rng.choice([0, 1, 2, 2, 3, 3, students - 1, students]) + rng.choice([0, 0, 0.5])
    return Supervisor(
        name=f"Supervisor {number}",
        capacity=capacity,
        minimum=rng.choice([0, 0, 0, 0, min(1, int(capacity)), min(2, int(capacity))]),
        minimum_if_open=0 if flow else rng.choice([0, 2, 3]) if number else 2,
        programmes=rng.choice([[], [], [0], [1]]) if number > 1 else [],
    )


def _project(rng, number, supervisors, students, flow):
    team = rng.sample(range(supervisors), 1 if flow else rng.choice([1, 1, 2]))
    return Project(
        name=f"Project {number}",
        capacity=rng.choice([0, 1, 2, 2, 3, students]),
        supervisors=team,
        workloads=[1 if flow else rng.choice([1, 0.5, 0.33, 1.5]) for _ in team],
        minimum_if_open=0 if flow else rng.choice([0, 0, 2]),
    )


def _ranks(rng, length):
    ranks = [1] * min(length, 1)
    while len(ranks) < length:
        ranks.append(ranks[-1] + (rng.random() < 0.8))
    return ranks


def _rule(rng, students, options):
    return Rule(
        kind=rng.choice(["pin", "ban"]),
        student=rng.randrange(students),
        options=rng.sample(range(options), rng.choice([1, 1, 2])),
        target="someone",
    )
