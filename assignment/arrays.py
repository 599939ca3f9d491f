"""The exact solver for Python programs, on plain arrays."""

import operator
import secrets
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from assignment.engine.draw import scramble
from assignment.engine.problem import (
    MAX_DISTANCE,
    UNLIMITED,
    Choices,
    Problem,
    Supervisors,
    distance_table,
    own_options,
)
from decisionsite.core.arrays import Ints


@dataclass(frozen=True)
class Assignment:
    supervisors: Ints
    """Each student's supervisor."""
    ranks: Ints
    """The rank that each student gave that supervisor, from 1; 0 if they did not list them."""
    total_distance: int
    seed: int
    """The seed that repeats this assignment."""


def assign(
    choices: ArrayLike, capacities: ArrayLike, *, unlisted: int | None = None, seed: int | None = None
) -> Assignment:
    """Give each student a supervisor, with the least total distance and then the most even loads.

    Parameters
    ----------
    choices
        Students x ranks of supervisor indices, -1 for none. The first column has distance 1, the
        second 2, and so on.
    capacities
        The number of places with each supervisor.
    unlisted
        The distance of a supervisor whom the student did not list: by default, the highest rank plus 5.
    seed
        Settles ties, so that students with the same list have the same chance. Drawn if left out.

    Raises
    ------
    ValueError
        If an argument is not as described, or there are too few places.

    Examples
    --------
    >>> result = assign([[0, 1], [0, 2], [1, -1]], [1, 1, 1])
    >>> result.supervisors.tolist(), result.total_distance
    ([0, 2, 1], 4)
    """
    # Importing numba takes a third of a second, which the package's other users should not pay.
    from assignment.engine import exact, goals, network

    problem = plain_problem(choices, capacities, unlisted)
    seed = secrets.randbits(32) if seed is None else operator.index(seed)
    drawn = network.draw(network.design(problem), seed)
    placed = exact.solve_flow(drawn, goals.goals(problem, drawn))
    ranks = problem.ranks_of(placed)
    return Assignment(placed, ranks, int(problem.distances[ranks].sum()), seed)


def plain_problem(choices: ArrayLike, capacities: ArrayLike, unlisted: int | None = None) -> Problem:
    """Check the arguments of ``assign``, and make them a problem."""
    table = _whole_numbers(choices, "choices", 2, "a row for each student, padded with -1")
    places = _whole_numbers(capacities, "capacities", 1, "one for each supervisor")
    _check_ranges(table, places)
    if unlisted is not None and not (1 <= unlisted <= MAX_DISTANCE and unlisted == int(unlisted)):
        raise ValueError(f"unlisted must be a whole number from 1 to {MAX_DISTANCE:,}, not {unlisted}.")
    count, listed = len(table), np.flatnonzero(table >= 0)
    students = listed // max(table.shape[1], 1)
    columns = listed - students * table.shape[1]
    nothing = np.zeros(len(places), dtype=np.int64)
    identities = scramble(np.arange(1, len(places) + 1))
    supervisors = Supervisors(identities, places.astype(np.float64), nothing, nothing)
    return Problem(
        _identify_by_list(table),
        Choices(students, table.take(listed), columns + 1),
        supervisors,
        *own_options(supervisors),
        pools=np.ones((1, len(places)), dtype=np.bool_),
        pool_of=np.zeros(count, dtype=np.int64),
        distances=distance_table(int(columns.max(initial=-1)) + 1, unlisted),
        pinned=np.zeros(count, dtype=np.bool_),
    )


def _whole_numbers(values: ArrayLike, name: str, dimensions: int, layout: str) -> Ints:
    message = f"{name} must be a {dimensions}-dimensional array of whole numbers: {layout}."
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(message) from error
    if array.shape == (0,):
        array = array.reshape([0] * dimensions)
    whole = array.dtype.kind in "iu" or (
        array.dtype.kind == "f" and bool((np.isfinite(array) & (array == np.floor(array))).all())
    )
    if array.ndim != dimensions or not whole:
        raise ValueError(message)
    return array.astype(np.int64, copy=False)


def _check_ranges(choices: Ints, places: Ints) -> None:
    if places.min(initial=0) < 0:
        raise ValueError(f"capacities[{places.argmin()}] is {places.min()}. It cannot be negative.")
    if choices.min(initial=-1) < -1 or choices.max(initial=-1) >= len(places):
        row, column = np.argwhere((choices < -1) | (choices >= len(places)))[0]
        raise ValueError(
            f"choices[{row}, {column}] is {choices[row, column]}. "
            f"Use a supervisor’s index, below {len(places)}, or -1 for none."
        )
    total = int(np.minimum(places, UNLIMITED).sum())
    if total < len(choices):
        raise ValueError(
            f"Too few places: {total} for {len(choices)} students. Add {len(choices) - total} to capacities."
        )


def _identify_by_list(choices: Ints) -> Ints:
    """Know students by their list and by how many before them have it, which no reordering changes."""
    lists = scramble((choices + 1).view(np.uint64) @ scramble(np.arange(1, choices.shape[1] + 1)))
    # With the row in the low bits, a plain sort is stable, and much faster than a stable one.
    rows, bits = np.arange(len(lists), dtype=np.uint64), np.uint64(len(lists).bit_length())
    ordered = np.sort(lists >> bits << bits | rows)
    lists = ordered >> bits << bits
    run_starts = np.zeros_like(rows)
    run_starts[1:] = rows[1:] * (lists[1:] != lists[:-1])
    identities = np.empty_like(rows)
    identities[(ordered - lists).view(np.int64)] = lists + (rows - np.maximum.accumulate(run_starts))
    return identities
