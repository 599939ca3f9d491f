"""Simulated annealing: swap two students' places, and accept a worse total now and then.

Half of the swaps are between random places, as in the source. The others are aimed at one of the
student's choices, since in a large cohort a random place is hardly ever one that they want.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assignment.engine import exact
from assignment.engine.draw import INCREMENT, MULTIPLIER, draw_lots
from assignment.engine.network import Network
from assignment.engine.problem import WAITING, Problem
from assignment.engine.room import Room, change, is_broken, room_in
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.compiled import lean_kernel
from decisionsite.core.progress import Advance

SWAPS_PER_STUDENT = 5000
MOST_DEFAULT_SWAPS = 10_000_000
STEPS = 50
"""The temperature falls in this many steps, each of which is a point on the curve."""
EMPTY = -1
LUCK, HOPELESS = 2**31, 22
"""Chances are drawn in this many steps. Beyond so many temperatures, a swap's chance is under one step."""


@dataclass(frozen=True)
class Schedule:
    swaps: int
    start_temperature: float
    end_temperature: float


@dataclass(frozen=True)
class Annealed:
    placed: Ints
    total_distance: int
    curve: list[tuple[int, float, int]]
    """Swaps so far, temperature and total distance."""


class _Seats(NamedTuple):
    """A seat is one place of an option. Students are numbered in drawn order."""

    options: Ints
    occupants: Ints
    firsts: Ints
    counts: Ints
    """Each option's first seat, and how many it has."""
    seated: Ints
    """The students who do not wait."""
    seat_of: Ints
    distance_of: Ints


class _Wishes(NamedTuple):
    starts: Ints
    heads: Ints
    distances: Ints
    """The network's arcs."""
    unlisted: int
    pools: Bools
    pool_of: Ints


def default_swaps(problem: Problem) -> int:
    return min(SWAPS_PER_STUDENT * problem.student_count, MOST_DEFAULT_SWAPS)


def anneal(
    problem: Problem,
    network: Network,
    waits: Bools,
    schedule: Schedule,
    seconds: float,
    progress: Advance,
) -> Annealed:
    """Anneal from a random assignment that keeps the rules, in which the given students wait."""
    arcs, order = network.arcs, network.students
    blind = np.where(waits[arcs.students], arcs.heads == network.waiting, arcs.heads > network.sink)
    best = exact.solve(problem, network, exact.no_goal(network), seconds, blind).placed
    seats, room = _lay_seats(problem, network, best), room_in(problem, best)
    distances, unlisted = problem.distances[arcs.ranks], int(problem.distances[0])
    wishes = _Wishes(network.starts, arcs.heads, distances, unlisted, problem.pools, problem.pool_of[order])
    done = np.unique(np.linspace(0, schedule.swaps, STEPS + 1).astype(np.int64)).tolist()
    temperatures = np.geomspace(schedule.start_temperature, schedule.end_temperature, len(done) - 1).tolist()
    streams = draw_lots(np.arange(len(done), dtype=np.uint64), int(network.lots[0]))
    least = int(seats.distance_of.sum())
    curve = [(0, schedule.start_temperature, least)]
    for step, temperature in enumerate(temperatures if len(seats.seated) else []):
        _swap(seats, wishes, room, done[step + 1] - done[step], temperature, streams[step])
        curve.append((done[step + 1], temperature, total := int(seats.distance_of.sum())))
        if total <= least:
            least, best[order[seats.seated]] = total, seats.options[seats.seat_of[seats.seated]]
        progress(done[step + 1] / schedule.swaps)
    _yield_to_choosers(problem, network, best)
    return Annealed(best, problem.total_distance(best), curve)


def _lay_seats(problem: Problem, network: Network, placed: Ints) -> _Seats:
    # A capacity may be huge, but an option needs seats only for those who start there or want it.
    wanted = np.bincount(problem.choices.options, minlength=problem.option_count)
    places = np.minimum(problem.projects.capacities, problem.limits.places[problem.limits.supervisor_of])
    counts = np.minimum(places, problem.sizes(placed) + wanted)
    drawn = network.turns[network.turns < network.waiting]
    firsts = np.empty_like(counts)
    firsts[drawn] = counts[drawn].cumsum() - counts[drawn]
    option_of = placed[network.students]
    seated = np.flatnonzero(option_of != WAITING)
    by_option = seated[option_of[seated].argsort(kind="stable")]
    options = option_of[by_option]
    seat_of, occupants = np.zeros_like(option_of), np.full(counts.sum(), EMPTY)
    seat_of[by_option] = firsts[options] + np.arange(len(options)) - options.searchsorted(options)
    occupants[seat_of[seated]] = seated
    distance_of = problem.distances[problem.ranks_of(placed)][network.students]
    return _Seats(drawn.repeat(counts[drawn]), occupants, firsts, counts, seated, seat_of, distance_of)


@lean_kernel
def _swap(
    seats: _Seats, wishes: _Wishes, room: Room, swaps: int, temperature: float, state: np.uint64
) -> None:
    for attempt in range(swaps):
        state, pick = _below(state, len(seats.seated))
        student = seats.seated[pick]
        state, arc = _below(state, wishes.starts[student + 1] - wishes.starts[student])
        wish = wishes.heads[wishes.starts[student] + arc]
        aimed = attempt & 1 and wish < len(seats.counts) and seats.counts[wish] > 0
        state, there = _below(state, seats.counts[wish] if aimed else len(seats.options))
        there += seats.firsts[wish] if aimed else 0
        here, other = seats.seat_of[student], seats.occupants[there]
        old, new = seats.options[here], seats.options[there]
        mine = _distance(wishes, student, new)
        theirs = 0 if other == EMPTY else _distance(wishes, other, old)
        added = (
            mine + theirs - seats.distance_of[student] - (0 if other == EMPTY else seats.distance_of[other])
        )
        state, luck = _below(state, LUCK)
        if added > HOPELESS * temperature or (added > 0 and luck >= LUCK * math.exp(-added / temperature)):
            continue
        if not wishes.pools[wishes.pool_of[student], new]:
            continue
        if other != EMPTY and wishes.pools[wishes.pool_of[other], old]:
            seats.seat_of[other], seats.distance_of[other] = here, theirs
        elif other != EMPTY or not _try_move(room, old, new):
            continue
        seats.seat_of[student], seats.distance_of[student] = there, mine
        seats.occupants[here], seats.occupants[there] = other, student


@lean_kernel
def _below(state: np.uint64, limit: int) -> tuple[np.uint64, int]:
    """Step a linear congruential generator, and scale its good upper half to a limit."""
    state = state * MULTIPLIER + INCREMENT
    return state, int(np.int64((state >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32)))


@lean_kernel
def _distance(wishes: _Wishes, student: int, option: int) -> int:
    distance = wishes.unlisted
    for arc in range(wishes.starts[student], wishes.starts[student + 1]):
        distance = min(distance, wishes.distances[arc] if wishes.heads[arc] == option else wishes.unlisted)
    return distance


@lean_kernel
def _try_move(room: Room, old: int, new: int) -> bool:
    """Move a student to an empty seat if the rules allow it. A swap changes no load, so needs no check."""
    change(room, old, -1)
    change(room, new, 1)
    if is_broken(room, old) or is_broken(room, new):
        change(room, old, 1)
        change(room, new, -1)
        return False
    return True


def _yield_to_choosers(problem: Problem, network: Network, placed: Ints) -> None:
    """Swap until nobody who made no choices holds a place that a chooser would rather have."""
    students, heads, ranks = network.arcs
    silent = network.students[~problem.has_choices[network.students]]
    swapped = len(silent) > 0
    while swapped:
        swapped = False
        holders: dict[int, list[int]] = {}
        for holder in silent.tolist():
            holders.setdefault(int(placed[holder]), []).append(holder)
        distance_of = problem.distances[problem.ranks_of(placed)]
        better = (
            (ranks > 0) & (problem.distances[ranks] < distance_of[students]) & np.isin(heads, list(holders))
        )
        for arc in np.flatnonzero(better):
            student, here = students[arc], holders[int(heads[arc])]
            holder = next((one for one in here if problem.allows(one, placed[student])), None)
            if holder is not None and problem.distances[ranks[arc]] < distance_of[student]:
                here.remove(holder)
                placed[holder], placed[student] = placed[student], heads[arc]
                distance_of[student], swapped = problem.distances[ranks[arc]], True
