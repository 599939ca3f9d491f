"""The loads of an assignment and their limits, for the solvers that move one student at a time."""

from typing import NamedTuple

import numpy as np

from assignment.engine.problem import TOLERANCE, Problem
from decisionsite.core.arrays import Floats, Ints
from decisionsite.core.compiled import lean_kernel


class Room(NamedTuple):
    # For each option.
    sizes: Ints
    most: Ints
    least_if_open: Ints
    first_share: Ints
    # For each share.
    supervisors: Ints
    workloads: Floats
    # For each supervisor.
    loads: Floats
    capacities: Floats
    students: Ints
    minimums: Ints
    minimums_if_open: Ints


def room_in(problem: Problem, placed: Ints) -> Room:
    shares, supervisors, sizes = problem.shares, problem.supervisors, problem.sizes(placed)
    students = np.bincount(shares.supervisors, sizes[shares.options], len(supervisors.capacities))
    return Room(
        sizes,
        problem.projects.capacities,
        problem.projects.minimums_if_open,
        shares.options.searchsorted(np.arange(problem.option_count + 1)),
        shares.supervisors,
        shares.workloads,
        problem.loads(placed),
        supervisors.capacities + TOLERANCE,
        students.astype(np.int64),
        supervisors.minimums,
        supervisors.minimums_if_open,
    )


@lean_kernel
def change(room: Room, option: int, students: int) -> None:
    room.sizes[option] += students
    for share in range(room.first_share[option], room.first_share[option + 1]):
        room.students[room.supervisors[share]] += students
        room.loads[room.supervisors[share]] += students * room.workloads[share]


@lean_kernel
def is_overfull(room: Room, option: int) -> bool:
    overfull = room.sizes[option] > room.most[option]
    for share in range(room.first_share[option], room.first_share[option + 1]):
        overfull |= room.loads[room.supervisors[share]] > room.capacities[room.supervisors[share]]
    return bool(overfull)


@lean_kernel
def is_broken(room: Room, option: int) -> bool:
    """Tell whether an option or one of its supervisors has too many students or too few."""
    broken = is_overfull(room, option) or 0 < room.sizes[option] < room.least_if_open[option]
    for share in range(room.first_share[option], room.first_share[option + 1]):
        supervisor = room.supervisors[share]
        broken |= room.students[supervisor] < room.minimums[supervisor]
        broken |= 0 < room.students[supervisor] < room.minimums_if_open[supervisor]
    return bool(broken)
