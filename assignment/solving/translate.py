"""A cohort and its options as the engine's arrays, and the engine's assignments as lists."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from assignment.cohort import Cohort, Rule
from assignment.engine.draw import identify
from assignment.engine.problem import (
    UNLIMITED,
    WAITING,
    Choices,
    Problem,
    Projects,
    Shares,
    Supervisors,
    distance_table,
    own_options,
)
from assignment.options import AssignOptions
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.errors import InputError


def to_problem(cohort: Cohort, options: AssignOptions) -> Problem:
    count = len(cohort.students)
    lengths = _ints(map(len, cohort.choices))
    choices = Choices(np.arange(count).repeat(lengths), *map(_flat, (cohort.choices, cohort.ranks)))
    try:
        distances = distance_table(int(choices.ranks.max(initial=0)), options.unlisted, options.rank_step)
    except ValueError as error:
        raise InputError(str(error)) from error
    supervisors = _supervisors(cohort)
    pinned = np.zeros(count, dtype=np.bool_)
    pinned[[rule.student for rule in cohort.rules if rule.kind == "pin"]] = True
    return Problem(
        identify(cohort.students),
        choices,
        supervisors,
        *(_projects(cohort) if cohort.projects else own_options(supervisors)),
        *_pools(cohort),
        distances=distances,
        pinned=pinned,
        waiting_list=options.waiting_list,
        previous=to_array(cohort.previous) if cohort.previous is not None and options.disturb_few else None,
        objective=options.objective,
        evenness=options.evenness,
    )


def to_array(placed: Sequence[int | None]) -> Ints:
    return _ints(WAITING if option is None else option for option in placed)


def to_list(placed: Ints) -> list[int | None]:
    return [None if option == WAITING else option for option in placed.tolist()]


def open_to(cohort: Cohort, programme: int | None) -> Bools:
    """Tell which options take a programme's students. Each supervisor of a project must."""
    takes = [supervisor.takes(programme) for supervisor in cohort.supervisors]
    if cohort.projects:
        takes = [all(takes[supervisor] for supervisor in project.supervisors) for project in cohort.projects]
    return np.array(takes, dtype=np.bool_)


def rules_by_student(cohort: Cohort) -> dict[int, list[Rule]]:
    rules = defaultdict(list)
    for rule in cohort.rules:
        rules[rule.student].append(rule)
    return dict(rules)


def _ints(numbers: Iterable[int]) -> Ints:
    return np.fromiter(numbers, dtype=np.int64)


def _flat(lists: Iterable[Iterable[int]]) -> Ints:
    return _ints(chain.from_iterable(lists))


def _limits(numbers: Iterable[int]) -> Ints:
    return _ints(min(number, UNLIMITED) for number in numbers)


def _supervisors(cohort: Cohort) -> Supervisors:
    return Supervisors(
        identify(one.name for one in cohort.supervisors),
        np.array([min(one.capacity, UNLIMITED) for one in cohort.supervisors], dtype=np.float64),
        _limits(one.minimum for one in cohort.supervisors),
        _limits(one.minimum_if_open for one in cohort.supervisors),
    )


def _projects(cohort: Cohort) -> tuple[Projects, Shares]:
    projects = cohort.projects
    limits = _limits(one.capacity for one in projects), _limits(one.minimum_if_open for one in projects)
    shares = Shares(
        np.arange(len(projects)).repeat([len(one.supervisors) for one in projects]),
        _flat(one.supervisors for one in projects),
        np.array([workload for one in projects for workload in one.workloads], dtype=np.float64),
    )
    return Projects(identify(one.name for one in projects), *limits), shares


def _pools(cohort: Cohort) -> tuple[Bools, Ints]:
    """Give the distinct sets of options that programmes, pins and bans leave, and each student's."""
    programmes = cohort.student_programmes or [None] * len(cohort.students)
    by_programme = {programme: open_to(cohort, programme) for programme in set(programmes)}
    numbers: dict[bytes, int] = {}

    def number(pool: Bools) -> int:
        return numbers.setdefault(pool.tobytes(), len(numbers))

    number_of = {programme: number(pool) for programme, pool in by_programme.items()}
    pool_of = _ints(map(number_of.__getitem__, programmes))
    for student, rules in rules_by_student(cohort).items():
        pool = by_programme[programmes[student]].copy()
        for rule in rules:
            named = np.zeros_like(pool)
            named[rule.options] = True
            pool &= named if rule.kind == "pin" else ~named
        pool_of[student] = number(pool)
    return np.array([np.frombuffer(pool, dtype=np.bool_) for pool in numbers]), pool_of
